"""Who is here: the session, settings, statistics, history, erasing and limits."""
