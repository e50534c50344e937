"""Learning which words a headline has, and which answer a question."""

from collections.abc import Iterable
from typing import Any
from zlib import crc32

from shorten.model.table import SubstringTable
from shorten.scoring.headline import HeadlineWorth
from shorten.scoring.query import AnswerWorth
from shorten.scoring.worth import Worth, is_weighed
from shorten.text.article import Article, Reading, read_alone
from shorten.text.morphemes import Tokenizer
from shorten.text.network import Network, Weights
from shorten.text.sentences import split_sentences
from shorten.text.word import Word
from shorten.training.weights.learning import Choice, Recipe, learn

RECIPE = Recipe(width=16, epochs=5, min_count=40, dropout=0.15, rate=0.07)
HEADLINE_RECIPE = RECIPE._replace(epochs=12, min_count=30, dropout=0.3)


def is_for_measuring(passage: dict[str, Any]) -> bool:
    """A third of the topics teach nothing. Passages on one topic share their questions' words."""
    return crc32(passage["title"].encode()) % 3 == 0


def learn_headlines(articles: Iterable[dict[str, Any]], table: SubstringTable) -> Weights:
    tokenizer, worth = Tokenizer(), HeadlineWorth(Network(), table)
    choices = []
    for record in articles:
        article = Article(record["text"], split_sentences(record["text"]), tokenizer)
        title = read_alone(record["title"], tokenizer)
        targets = [
            _in_headline(word, title)
            for sentence in article.sentences
            for index, word in enumerate(sentence.words)
            if worth.weighs(sentence, index)
        ]
        choices += _choice(worth, article, targets)
    return learn(choices, HEADLINE_RECIPE)


def _in_headline(word: Word, title: Reading) -> float:
    """How many of its characters the headline has. It may part its words differently."""
    if any(each.lemma == word.lemma for each in title.words):
        return word.length
    return sum(word.surface[at : at + 2] in title.text for at in range(word.length - 1))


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
        for index in range(len(sentence.words)):
            if worth.weighs(sentence, index):
                worth.describe(sentence, index)
                options.append(worth.network.keys())
    total = sum(targets)
    return [Choice(options, [each / total for each in targets])] if total else []
