"""The cuts inside a phrase that the guards allow.

Nearly any other run of morphemes breaks a word, a name or a number, or moves a particle onto
another noun. So the sound ones are listed here, and all the rest are vetoed unseen.
"""

from shorten.search.trims.nouns import trim_nouns
from shorten.search.trims.padding import trim_padding
from shorten.search.trims.parentheticals import trim_parentheticals
from shorten.search.trims.trim import Trim
from shorten.text.tree import Tree


def find_trims(tree: Tree, finer_than_bunsetsu: bool = True) -> list[Trim]:
    trims: list[Trim] = []
    trim_parentheticals(tree, trims)
    if finer_than_bunsetsu:
        trim_nouns(tree, trims)
        trim_padding(tree, trims)
    return trims
