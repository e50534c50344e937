"""Find the prose among markup, so that the search sees plain Japanese and nothing else."""

from shorten.text.prose.finding import Prose, find_prose

__all__ = ["Prose", "find_prose"]
