"""The paper's method written plainly: every candidate is rescored in full at every step."""

from collections import Counter
from functools import cache
from itertools import pairwise
from math import fsum

from shorten.text.morphemes import Tokenizer
from shorten.text.normalize import normalize
from shorten.text.sentences import split_sentences
from shorten.text.syntax import bunsetsu_spans
from tests.texts import offsets_of

LONGEST_RUN = {"bunsetsu": 1, "morpheme": 3, "char": 15}
_TOKENIZER = Tokenizer()


def morphemes(sentence):
    """Each morpheme's offset in the sentence as written, and its word."""
    text, offsets = normalize(sentence)
    position = 0
    for word in _TOKENIZER.tokenize(text, offsets):
        yield offsets[position] if offsets else position, word
        position += len(word.surface)


class Oracle:
    """One sentence of an article. A unit is a span of the article that has not been deleted."""

    def __init__(self, model, unit, alpha, article, start, end, protected=frozenset()):
        self.model, self.unit, self.alpha, self.protected = model, unit, alpha, protected
        self.tf = Counter(
            word.surface
            for first, last in split_sentences(article)
            for _, word in morphemes(article[first:last])
        )
        sentence = article[start:end]
        text, offsets = normalize(sentence)
        position_of = {at: i for i, at in enumerate(offsets or range(len(text) + 1)) if at >= 0}
        words = list(morphemes(sentence))
        if unit == "bunsetsu":
            edges = [first for first, _ in bunsetsu_spans(sentence)]
        else:
            edges = [at for at, _ in words] if unit == "morpheme" else sorted(position_of)[:-1]
        self.text_of, self.words_of = {}, {}
        for first, last in pairwise([*edges, len(sentence)]):
            span = start + first, start + last
            self.text_of[span] = text[position_of[first] : position_of[last]]
            self.words_of[span] = [word for at, word in words if first <= at < last]
        self.units = list(self.text_of)
        self.highest_ridf = cache(self._highest_ridf)

    @property
    def length(self):
        return sum(end - start for start, end in self.units)

    def importances(self):
        """For every run that may go, leftmost first and then shortest first."""
        importances = {}
        for first in range(len(self.units)):
            for last in range(first, min(first + LONGEST_RUN[self.unit], len(self.units))):
                part = tuple(self.units[first : last + 1])
                rest = self.units[:first] + self.units[last + 1 :]
                if rest and self.protected.isdisjoint(offsets_of(part)):
                    importances[part] = self.perplexity(rest) + self.alpha * self.weight(part)
        return importances

    def delete(self, part):
        self.units = [unit for unit in self.units if unit not in part]

    def perplexity(self, units):
        text = "".join([self.text_of[unit] for unit in units])
        scores = self.model.language_model.full_scores(" ".join(text), bos=True, eos=True)
        return 10 ** (-fsum([score for score, _, _ in scores]) / (len(text) + 1))

    def weight(self, part):
        if self.unit == "char":
            return self.highest_ridf("".join([self.text_of[unit] for unit in part]))
        words = [word for unit in part for word in self.words_of[unit]]
        if self.unit == "morpheme":
            return sum(self.tf_idf(word.surface) for word in words)
        content = [self.tf_idf(word.surface) for word in words if word.is_content]
        return sum(content) / len(content) if content else 0

    def tf_idf(self, surface):
        return self.tf[surface] * self.model.table.idf(surface, 0, len(surface))

    def _highest_ridf(self, text):
        whole = self.model.table.ridf(text, 0, len(text))
        if len(text) == 1:
            return whole
        return max(whole, self.highest_ridf(text[1:]), self.highest_ridf(text[:-1]))
