"""Starts, records, resumes and finishes a run."""
