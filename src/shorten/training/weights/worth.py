"""Learning which words a headline has, and which answer a question."""

from collections.abc import Iterable
from typing import Any
from zlib import crc32

from shorten.model.table import SubstringTable
from shorten.scoring.query import AnswerWorth
from shorten.scoring.worth import HeadlineWorth, Worth, is_weighed
from shorten.text.article import SAID_BEFORE, Article, read_alone
from shorten.text.morphemes import Tokenizer
from shorten.text.network import Network, Weights
from shorten.text.sentences import split_sentences
from shorten.training.weights.learning import Choice, Recipe, learn

RECIPE = Recipe(width=16, epochs=5, min_count=40, dropout=0.15, rate=0.07)


def is_for_measuring(passage: dict[str, Any]) -> bool:
    """A third of the topics teach nothing. Passages on one topic share their questions' words."""
    return crc32(passage["title"].encode()) % 3 == 0


def learn_headlines(articles: Iterable[dict[str, Any]], table: SubstringTable) -> Weights:
    """A word counts where it is first said, since a digest gains nothing by saying it again."""
    tokenizer, worth = Tokenizer(), HeadlineWorth(Network(), table)
    choices = []
    for record in articles:
        article = Article(record["text"], split_sentences(record["text"]), tokenizer)
        title = {word.lemma for word in read_alone(record["title"], tokenizer).words}
        targets = [
            word.length * (word.lemma in title) * (0.1 if echo & SAID_BEFORE else 1.0)
            for sentence in article.sentences
            for word, echo in zip(sentence.words, sentence.echoes, strict=True)
            if is_weighed(word)
        ]
        choices += _choice(worth, article, targets)
    return learn(choices, RECIPE)


def learn_answers(passages: Iterable[dict[str, Any]], table: SubstringTable) -> Weights:
    tokenizer, worth = Tokenizer(), AnswerWorth(Network(), table)
    choices = []
    for record in passages:
        article = Article(record["text"], split_sentences(record["text"]), tokenizer)
        places = []
        for sentence in article.sentences:
            position = 0
            for word in sentence.words:
                if is_weighed(word):
                    places.append(sentence.start + (sentence.offsets or range(10**9))[position])
                position += word.length
        for question in record["qas"]:
            worth.ask(read_alone(question["question"], tokenizer))
            start, size = question["answers"][0]["start"], len(question["answers"][0]["text"])
            choices += _choice(worth, article, [start <= x < start + size for x in places])
    return learn(choices, RECIPE)


def _choice(worth: Worth, article: Article, targets: list[float]) -> list[Choice]:
    """Nothing, if no word is right."""
    worth.begin(article)
    options = []
    for sentence in article.sentences:
        for index, word in enumerate(sentence.words):
            if is_weighed(word):
                worth.describe(sentence, index)
                options.append(worth.network.keys())
    total = sum(targets)
    return [Choice(options, [each / total for each in targets])] if total else []
