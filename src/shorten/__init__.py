"""Shorten Japanese sentences by deleting spans."""
