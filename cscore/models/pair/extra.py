"""Monolingual pairs to add to training: section 4.2 of Chakravarthy et al."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from cscore.catalogue import resources
from cscore.data.records import CONTRADICTION, ENTAILMENT, Pair
from cscore.models.pair.settings import PairSettings
from cscore.models.wording.rewriting import Rewriter
from cscore.models.wording.settings import RewritingSettings
from cscore.text.transliteration import DEVANAGARI_WORD, shipped_transliterator


def extra_pairs(
    train: Sequence[Pair], settings: PairSettings, seed: int
) -> tuple[list[Pair], dict[str, dict[str, int]]]:
    """The pairs, and how many were asked of each source and taken from it. `train` is worded as
    the model reads it."""
    pairs, record = [], {}
    for name, asked in _counts(settings).items():
        offered = resources.nli_pairs(name)
        if name == "xnli_hi":
            offered = _in_the_script_of(train, offered, settings)
        if settings.extra_selection == "similar":
            offered = _most_similar_first(offered, train)
        else:
            offered = random.Random(f"{seed}/{name}").sample(offered, len(offered))
        sides = ([p for p in offered if p.label == label] for label in (ENTAILMENT, CONTRADICTION))
        taken = [pair for pair in chain(*zip_longest(*sides)) if pair][:asked]
        pairs += taken
        record[name] = {"asked": asked, "taken": len(taken)}
    return pairs, record


def _in_the_script_of(
    train: Sequence[Pair], hindi: list[Pair], settings: PairSettings
) -> list[Pair]:
    """XNLI's Hindi is in Devanagari but for some hypotheses, which are in Roman letters."""
    if 2 * sum(bool(DEVANAGARI_WORD.search(pair.hypothesis)) for pair in train) > len(train):
        wording = RewritingSettings(kind=settings.kind, source=settings.source, script="devanagari")
        return Rewriter.open(wording, "cpu").rewritten(hindi)

    def roman(text: str) -> str:
        return shipped_transliterator().to_roman(text).replace("।", ".")

    return [replace(p, premise=roman(p.premise), hypothesis=roman(p.hypothesis)) for p in hindi]


def _counts(settings: PairSettings) -> dict[str, int]:
    """Sources without a count of their own share `extra_pairs`."""
    own = {name: count for name, _, count in (entry.partition(":") for entry in settings.extra)}
    sharing = [name for name, count in own.items() if not count]
    shares = {n: len(range(i, settings.extra_pairs, len(sharing))) for i, n in enumerate(sharing)}
    return {name: int(count) if count else shares[name] for name, count in own.items()}


def _most_similar_first(offered: list[Pair], train: Sequence[Pair]) -> list[Pair]:
    """By the cosine of character n-grams with the mean of the training pairs."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    texts = [f"{pair.premise} {pair.hypothesis}" for pair in [*offered, *train]]
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4)).fit_transform(texts)
    centre = np.asarray(vectors[len(offered) :].mean(axis=0)).ravel()
    return [offered[i] for i in np.argsort(-(vectors[: len(offered)] @ centre), kind="stable")]
