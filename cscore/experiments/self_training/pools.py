"""One fold's labelled sentences and its unlabelled pool."""

import random
from collections.abc import Sequence

from cscore.data.duplicates import without_duplicates
from cscore.data.records import Sentence, languages_of
from cscore.data.splits import Fold
from cscore.errors import InputError
from cscore.experiments.identify import language_identifier
from cscore.experiments.self_training.recipes import Design
from cscore.models.tagger import with_languages


def labelled_and_pool(
    fold: Fold[Sentence], outside: Sequence[Sentence], design: Design, seed: int
) -> tuple[list[Sentence], list[Sentence], int]:
    """Also how many pool sentences were dropped as near duplicates of dev or test.

    Text taken from the corpus itself loses its language ids too, and gets predicted ones.
    """
    labelled = some_of(fold.train, design.labelled or len(fold.train), seed)
    if design.pool_part == "all":
        offered = [Sentence(s.id, s.tokens, s.lang) for s in outside]
    else:
        known = set(labelled)
        hidden = [sentence for sentence in fold.train if sentence not in known]
        part = hidden if design.pool_part == "hidden" else fold.dev + fold.test
        offered = [Sentence(s.id, s.tokens) for s in part]
    transductive = design.pool_part == "held_out"
    pool = offered if transductive else without_duplicates(offered, of=fold.dev + fold.test)
    if not pool:
        raise InputError(
            "The pool holds only near duplicates of dev and test sentences. Use other text."
            if offered
            else f"The pool is empty. Give it text or, with pool_part: hidden, set labelled below "
            f"{len(fold.train):,}."
        )
    if len(languages_of(pool)) < len(pool):
        pool = with_languages(language_identifier(labelled), pool)
    return labelled, pool, len(offered) - len(pool)


def some_of(sentences: Sequence[Sentence], count: int, seed: int) -> list[Sentence]:
    """A random part, in its old order. Under one seed, a smaller part lies within a larger."""
    order = random.Random(seed).sample(range(len(sentences)), len(sentences))
    return [sentences[i] for i in sorted(order[:count])]
