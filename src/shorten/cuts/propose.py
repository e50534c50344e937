"""Every cut that the default method may take from an article."""

from collections.abc import Iterator, Sequence
from functools import partial

import cython

from shorten.cuts.compounds import propose_compounds
from shorten.cuts.cut import Cut
from shorten.cuts.guards import GUARDS, Guard
from shorten.cuts.guards.ties import Ties
from shorten.cuts.padding import Padding, bundled_padding
from shorten.cuts.parentheticals import propose_parentheticals
from shorten.cuts.phrases import propose_phrases
from shorten.cuts.pins import pin_date, pin_target
from shorten.cuts.proposal import Proposal
from shorten.cuts.references import Reference, find_references
from shorten.cuts.sentences import long_quotations
from shorten.cuts.splices import propose_splices
from shorten.text.article import Article, Reading, lead_of
from shorten.text.syntax import Parser
from shorten.text.tree import Tree


@cython.cclass
class Context:
    """What the rest of an article asks of each sentence. With `drops`, sentences may go whole."""

    def __init__(
        self, article: Article, drops: cython.bint = False, is_digest: cython.bint = False
    ) -> None:
        self.drops, self.is_digest = drops, is_digest
        self.references = find_references(article)
        self.pointing_at: dict[int, list[Reference]] = {}
        for reference in self.references:
            self.pointing_at.setdefault(reference.target.sentence, []).append(reference)
        # Only the middle sentences of a quotation count, so it takes three.
        quotations = long_quotations(article) if len(article.sentences) > 2 else ()
        self.quoted = {each for parts in quotations for each in parts[1:-1]}
        self.lead = lead_of(article.sentences) if is_digest or not drops else None


@cython.cclass
class Proposer:
    """`fine` allows cuts inside a phrase. `guards` and `padding` are replaced only to fit them."""

    def __init__(
        self,
        fine: bool = True,
        cut_quotes: bool = False,
        guards: Sequence[Guard] = GUARDS,
        padding: Padding | None = None,
    ) -> None:
        self._parse = Parser().parse
        self._fine = fine
        self._cut_quotes = cut_quotes
        self._guards = tuple(guards)
        self._padding = padding or bundled_padding()

    def propose(
        self, article: Article, sentences: Sequence[Reading]
    ) -> Iterator[tuple[Reading, Tree, list[Cut]]]:
        """The cuts of these sentences, one sentence at a time so that trees are not held."""
        return map(partial(self.cuts_of, Context(article)), sentences)

    def cuts_of(self, context: Context, sentence: Reading) -> tuple[Reading, Tree, list[Cut]]:
        tree: Tree = self._parse(sentence.text, sentence.words)
        ties = Ties(tree.phrases)
        for guard in self._guards:
            guard(ties)
        proposal = Proposal(sentence, tree, ties, self._cut_quotes)
        if sentence.index in context.quoted and not self._cut_quotes:
            proposal.pin(0, len(sentence.text))
        if sentence is context.lead:
            pin_date(proposal, context.drops)
        for reference in context.pointing_at.get(sentence.index, ()):
            pin_target(proposal, reference, context.drops)
        propose_phrases(proposal)
        propose_parentheticals(proposal, context.is_digest)
        if self._fine:
            propose_compounds(proposal)
            propose_splices(proposal)
            self._padding.propose(proposal)
        return sentence, tree, proposal.cuts
