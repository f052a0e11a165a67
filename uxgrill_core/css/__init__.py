"""Reads computed CSS: colours, lengths and focus styles."""
