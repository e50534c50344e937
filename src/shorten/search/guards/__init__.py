"""What no cut may do. A guard ties phrases: while one stands, so must another."""

from shorten.search.guards.arguments import guard_arguments
from shorten.search.guards.claims import guard_claims
from shorten.search.guards.conditions import guard_conditions
from shorten.search.guards.figures import guard_figures
from shorten.search.guards.lists import guard_lists
from shorten.search.guards.reference import guard_references
from shorten.search.guards.subjects import guard_subjects
from shorten.search.guards.ties import Ties
from shorten.text.tree import Tree


def guard(tree: Tree) -> tuple[Ties, Ties]:
    """The ties that veto a cut, and those that only advise against it."""
    ties, advice = Ties(tree.phrases), Ties(tree.phrases)
    guard_arguments(ties, advice)
    guard_subjects(ties, advice)
    guard_lists(ties, advice)
    guard_claims(ties, advice)
    guard_conditions(ties, advice)
    guard_figures(ties, advice)
    guard_references(advice)
    return ties, advice
