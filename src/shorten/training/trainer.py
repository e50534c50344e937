"""From articles to a model folder."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from shorten.errors import ShortenError
from shorten.model.folder import Model
from shorten.model.manifest import Manifest
from shorten.model.table import MAX_SUBSTRING_CHARS
from shorten.training.arpa import write_arpa
from shorten.training.corpus import Corpus, read_corpus
from shorten.training.kneser_ney import estimate
from shorten.training.ngrams import ORDER, count_ngrams, vocabulary
from shorten.training.options import check_options, default_min_count, default_prune
from shorten.training.progress import Progress
from shorten.training.publishing import name_by_content, publish, staging_folder, write_manifest
from shorten.training.ready_model import check_ready_model, is_binary
from shorten.training.substrings import count_substrings
from shorten.training.table_file import write_table
from shorten.training.tools import find_tool, run_tool


def train(
    articles: Iterable[str],
    output: Path,
    *,
    min_count: int | None = None,
    prune: Sequence[int] | None = None,
    lm: Path | None = None,
    show_progress: bool = False,
) -> Manifest:
    """Make the model folder `output`, or replace the model in it.

    The options are those of `shorten-train`, and the thresholds follow the corpus's size
    by default. A bad option raises ValueError, and any other failure ShortenError.
    """
    check_options(min_count, prune, lm)
    progress = Progress(show_progress)
    try:
        with staging_folder(output) as staging:
            manifest = _build(articles, staging, min_count, prune, lm, progress)
            write_manifest(staging, manifest)
            Model(staging)  # Never replace a model with one that does not open.
            publish(staging, manifest, output)
    except OSError as error:
        raise ShortenError(f"{error.filename or output}: {error.strerror or error}") from None
    except MemoryError:
        raise ShortenError(
            "out of memory: train on a sample, and give a language model of the whole with --lm"
        ) from None
    size = manifest.table.size + manifest.language_model.size
    progress.say(f"Wrote {output} ({size:,} bytes)")
    return manifest


def _build(
    articles: Iterable[str],
    staging: Path,
    min_count: int | None,
    prune: Sequence[int] | None,
    lm: Path | None,
    progress: Progress,
) -> Manifest:
    language_path = staging / ("language.bin" if lm and is_binary(lm) else "language.arpa")
    progress.say("Reading the corpus")
    corpus = read_corpus(progress.track(articles, "articles"))
    progress.say(f"Read {corpus.article_count:,} articles, {corpus.character_count:,} characters")

    ngram_counts = None
    if lm is None:
        prune = list(prune or default_prune(corpus.character_count))
        ngram_counts = _estimate_language_model(corpus, prune, language_path, progress)
    else:
        progress.say(f"Checking and copying {lm}")
        check_ready_model(lm, corpus.sentences)
        shutil.copyfile(lm, language_path)
    if language_path.suffix == ".arpa":
        language_path = _make_binary_if_possible(language_path, progress)

    progress.say("Counting substrings")
    min_count = min_count or default_min_count(corpus.character_count)
    counted = count_substrings(corpus.articles.codes, min_count)
    table_path = staging / "table.bin"
    substrings = write_table(
        table_path, corpus.articles, progress.track(counted, "lengths", MAX_SUBSTRING_CHARS)
    )
    return Manifest(
        name_by_content(language_path),
        name_by_content(table_path),
        settings={"min_count": min_count, "prune": prune, "ready_language_model": lm is not None},
        corpus={
            "articles": corpus.article_count,
            "sentences": corpus.sentence_count,
            "characters": corpus.character_count,
            "substrings": substrings,
            "ngrams": ngram_counts,
        },
    )


def _estimate_language_model(
    corpus: Corpus, prune: Sequence[int], path: Path, progress: Progress
) -> list[int]:
    """Write ARPA, and return the number of n-grams of each order."""
    progress.say("Estimating the language model")
    orders = estimate(list(progress.track(count_ngrams(corpus.sentences), "orders", ORDER)), prune)
    counts = [len(estimates.token) for estimates in orders]
    progress.say(f"Writing {sum(counts):,} n-grams")
    write_arpa(path, vocabulary(corpus.sentences), orders)
    return counts


def _make_binary_if_possible(arpa: Path, progress: Progress) -> Path:
    build_binary = find_tool("build_binary")
    if build_binary is None:
        return arpa
    progress.say("Converting the language model to KenLM's binary format")
    binary = arpa.with_suffix(".bin").absolute()
    # -v leaves out the list of tokens, which scoring never reads.
    run_tool([str(build_binary), "-v", "probing", str(arpa.absolute()), str(binary)])
    arpa.unlink()
    return binary
