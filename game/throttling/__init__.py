"""Rate limits, admission to a worker, and the queues for heavy thinking."""
