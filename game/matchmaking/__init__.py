"""The queues in which strangers meet, and from which they are dealt into a room."""
