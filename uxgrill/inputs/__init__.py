"""Readers for users' files and arguments. Bad input raises `InputError` with the place and the cause."""
