"""Every cut that the default method may take from an article."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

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
from shorten.cuts.sentences import dependents, lead_of, split_quotations
from shorten.cuts.splices import propose_splices
from shorten.text.article import Article, Reading
from shorten.text.syntax import Parser
from shorten.text.tree import Tree


class Proposer:
    """`fine` allows cuts inside a phrase. `guards` and `padding` are replaced only to fit them."""

    def __init__(
        self,
        fine: bool = True,
        cut_quotes: bool = False,
        guards: Sequence[Guard] = GUARDS,
        padding: Padding | None = None,
    ) -> None:
        self._parser = Parser()
        self._fine = fine
        self._cut_quotes = cut_quotes
        self._guards = guards
        self._padding = padding or bundled_padding()

    def propose(
        self,
        article: Article,
        sentences: Sequence[Reading],
        drops: bool = False,
        keeps_lead: bool = True,
    ) -> Iterator[tuple[Reading, Tree, list[Cut]]]:
        """The cuts of these sentences, one sentence at a time so that trees are not held.

        `drops` adds each whole sentence. Unless `keeps_lead`, the lead and its date may go too.
        """
        found = find_references(article)
        references: defaultdict[int, list[Reference]] = defaultdict(list)
        for reference in found:
            references[reference.target.sentence].append(reference)
        needed_by = dependents(article, found) if drops else {}
        quoting, quoted = split_quotations(article)
        lead = lead_of(article.sentences)
        for sentence in sentences:
            tree = self._parser.parse(sentence.text, sentence.words)
            ties = Ties(tree.phrases)
            for guard in self._guards:
                guard(ties)
            proposal = Proposal(sentence, tree, ties, self._cut_quotes)
            if sentence.index in quoted and not self._cut_quotes:
                proposal.pin(0, len(sentence.text))
            if keeps_lead and sentence is lead:
                pin_date(proposal, drops)
            for reference in references.get(sentence.index, ()):
                pin_target(proposal, reference, drops)
            propose_phrases(proposal)
            propose_parentheticals(proposal)
            if self._fine:
                propose_compounds(proposal)
                propose_splices(proposal)
                self._padding.propose(proposal)
            if drops and sentence.index not in quoting:
                whole = Cut("sentence", 0, len(sentence.text))
                whole.needed_by = needed_by.get(sentence.index)
                proposal.cuts.append(whole)
            yield sentence, tree, proposal.cuts
