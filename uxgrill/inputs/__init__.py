"""Readers for the files and arguments that users bring."""
