"""Observes Android screens, live or saved, for the same run folder that web pages go into."""
