"""Propose: the cuts that a sentence offers, and the vetoes on them."""
