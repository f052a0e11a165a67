"""Loads one web page, holds it and reads it, for every command that does so."""
