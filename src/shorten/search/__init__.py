"""Candidates, guards, scoring and the greedy loop."""
