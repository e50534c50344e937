"""What no cut may do. A guard ties phrases: while one stands, so must another."""

from collections.abc import Callable

from shorten.cuts.guards.arguments import guard_arguments
from shorten.cuts.guards.claims import guard_claims
from shorten.cuts.guards.conditions import guard_conditions
from shorten.cuts.guards.figures import guard_figures
from shorten.cuts.guards.instructions import guard_instructions
from shorten.cuts.guards.lists import guard_lists
from shorten.cuts.guards.parallels import guard_parallels
from shorten.cuts.guards.strandings import guard_strandings
from shorten.cuts.guards.subjects import guard_subjects
from shorten.cuts.guards.ties import Ties

Guard = Callable[[Ties], None]
GUARDS: tuple[Guard, ...] = (
    guard_arguments,
    guard_subjects,
    guard_lists,
    guard_claims,
    guard_conditions,
    guard_figures,
    guard_parallels,
    guard_instructions,
    guard_strandings,
)
