"""The client for a language model's API."""
