"""Visits routes and walks journeys in a browser."""
