"""Drives sessions through routes and journeys, the same way for every driver."""
