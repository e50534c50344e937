"""What each guard stops that the network would let through."""

from collections.abc import Iterable, Iterator, Sequence

from scipy.special import expit

from shorten.cuts.guards import GUARDS
from shorten.cuts.propose import Proposer
from shorten.scoring.outputs import Output, as_table
from shorten.scoring.scorer import FastScorer
from shorten.settings import DEFAULT_MAX_RISK
from shorten.spans import Span
from shorten.text.morphemes import Tokenizer
from shorten.training.scorer.labels import Passage
from shorten.training.scorer.targets import analysed, span_of

# A passage's number, a sentence in it, and a cut of that.
Place = tuple[int, Span, Span]


def takeable(passages: Iterable[Passage], proposer: Proposer) -> Iterator[Place]:
    """The cuts that nothing holds and whose risk is within the highest default limit."""
    tokenizer, scorer = Tokenizer(), FastScorer()
    for number, passage in enumerate(passages):
        for sentence, cuts, logits in scorer.score(proposer.propose(*analysed(passage, tokenizer))):
            for cut, risk in zip(cuts, expit(as_table(logits)[:, Output.RISK]), strict=True):
                if risk <= DEFAULT_MAX_RISK and not cut.holders:
                    yield number, (sentence.start, sentence.end), span_of(sentence, cut)


def groups_of(passages: Sequence[Passage]) -> dict[str, set[Place]]:
    """The cuts that all guards allow, and for each guard those that it alone stops."""
    allowed = set(takeable(passages, Proposer()))
    groups = {"none: the cuts on offer": allowed}
    for guard in GUARDS:
        without = Proposer(guards=[each for each in GUARDS if each is not guard])
        groups[guard.__name__.removeprefix("guard_")] = set(takeable(passages, without)) - allowed
    return groups


def ablation_table(passages: Sequence[Passage]) -> str:
    rows = ["| guard | cuts | judged | false or ungrammatical |", "| --- | ---: | ---: | ---: |"]
    for name, places in groups_of(passages).items():
        found = [passages[n].sentences[sentence].verdicts.get(cut) for n, sentence, cut in places]
        verdicts = [each for each in found if each]
        share = sum(each in ("false", "grammar") for each in verdicts) / max(len(verdicts), 1)
        rows.append(f"| {name} | {len(places):,} | {len(verdicts):,} | {share:.1%} |")
    return "\n".join(rows)
