"""What keeps rooms moving between requests: streams, polling, presence and the scheduler."""
