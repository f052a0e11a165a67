"""Runs and comparisons, rendered for people and for programs."""
