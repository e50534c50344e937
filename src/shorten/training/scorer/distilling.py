"""A network's opinion of every cut in much unlabelled text."""

import pickle
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from zlib import crc32

from shorten.cuts.propose import Proposer
from shorten.scoring.features import Features
from shorten.text.article import Article
from shorten.text.morphemes import Tokenizer
from shorten.text.prose import find_prose
from shorten.training.scorer.batches import Batch, Example
from shorten.training.scorer.labels import Passage, is_held_out
from shorten.training.scorer.reader import States
from shorten.training.scorer.teacher import Run, batches_of, runs_of
from shorten.training.weights.sources import Sources

_NEWS = ("wikinews", "ntrex")
_OPENING_CHARS = 1500  # of a long document that is not news
_LONGEST_SENTENCE = 300
_SHARD_SENTENCES = 8000
_BATCH_CHARS = 2500

Teach = Callable[[list[Run]], tuple[States, Batch]]


def is_set_aside(register_id: str) -> bool:
    """A quarter of the registers is never read in training, so that it can be judged."""
    return crc32(register_id.encode()) % 4 == 0


def unlabelled_texts(sources: Sources, passages: Iterable[Passage]) -> list[str]:
    """The scarce kinds first, then the openings of other documents, a source at a time."""
    corpus = {key: text for key, text in sources.corpus.items() if not is_held_out(key)}
    scarce = [text for key, text in corpus.items() if key.startswith(_NEWS)]
    scarce += [text for key, text in sources.registers.items() if not is_set_aside(key)]
    scarce += {
        x.text: 0 for x in passages if x.id not in sources.articles and not is_held_out(x.id)
    }
    order = random.Random(0)
    counts: dict[str, int] = {}
    ranked = []
    for key in order.sample(sorted(corpus), len(corpus)):
        if not key.startswith(_NEWS):
            source = key.partition("-")[0]
            counts[source] = counts.get(source, 0) + 1
            ranked.append((counts[source], corpus[key][:_OPENING_CHARS]))
    return [*order.sample(scarce, len(scarce)), *(text for _, text in sorted(ranked))]


def lessons(teach: Teach, texts: Sequence[str], sentences: int, folder: Path) -> list[Example]:
    """Each shard is saved in `folder`, so that a run that was stopped goes on from there."""
    folder.mkdir(parents=True, exist_ok=True)
    found: list[Example] = []
    for number, runs in enumerate(islice(_shards(texts), -(-sentences // _SHARD_SENTENCES))):
        path = folder / f"{number}.pickle"
        if not path.exists():
            path.with_suffix(".tmp").write_bytes(pickle.dumps(_taught(teach, runs)))
            path.with_suffix(".tmp").replace(path)
            print(f"{(number + 1) * _SHARD_SENTENCES:,} sentences labelled", flush=True)
        found += pickle.loads(path.read_bytes())
    return found


def _shards(texts: Iterable[str]) -> Iterator[list[Run]]:
    tokenizer, features = Tokenizer(), Features()
    proposers = [Proposer(cut_quotes=True), *[Proposer()] * 5]
    runs: list[Run] = []
    size = 0
    for number, text in enumerate(texts):
        prose = find_prose(text)
        article = Article(prose.text, prose.sentences, tokenizer)
        fitting = [x for x in article.sentences if 0 < len(x.text) <= _LONGEST_SENTENCE]
        proposed = proposers[number % len(proposers)].propose(article, fitting)
        examples = [Example.of(features, *each) for each in proposed if each[2]]
        runs += runs_of(examples)
        size += len(examples)
        if size >= _SHARD_SENTENCES:
            yield runs
            runs, size = [], 0
    if runs:
        yield runs


def _taught(teach: Teach, runs: list[Run]) -> list[Example]:
    examples: list[Example] = []
    for batch in batches_of(runs, _BATCH_CHARS):
        states, _ = teach(batch)
        sentences = [each for run in batch for each in run]
        words = states.words.half().split_with_sizes([len(x.words) for x in sentences])
        phrases = states.phrases.half().split_with_sizes([len(x.phrases) for x in sentences])
        counts = [len(each.cuts) for each in sentences]
        cuts = states.cuts.half().split_with_sizes(counts)
        chances = states.logits.sigmoid().split_with_sizes(counts)
        for each, targets, *hints in zip(sentences, chances, words, phrases, cuts, strict=True):
            arrays = tuple(hint.numpy() for hint in hints)
            examples.append(each._replace(targets=targets.numpy(), hints=arrays))
    return examples
