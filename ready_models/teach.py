"""The stage `teach`: train a pair's teacher, let it label the pool, and measure it."""

import sys
from pathlib import Path

import numpy as np

from cscore.catalogue.download import Downloads
from cscore.files import write_json
from cscore.ready.corpora import Corpora
from cscore.ready.recipes import RECIPES
from cscore.ready.teacher import Teacher
from ready_models.pools import chosen_pool, pool_text
from ready_models.tests import kept_out, measured, tests_of

LABELLED = Path("data/ready")
_MOST_TEST_WORDS = 10_000


def teach(pair: str) -> None:
    corpora = Corpora(Downloads.of_workspace())
    teacher = Teacher.train(pair, corpora, "auto", keep=True)
    lessons = RECIPES[pair](corpora)
    known = [*lessons["pos"], *lessons["ner"]]
    text = pool_text(pair, corpora, kept_out(pair, corpora))
    # The encoder has read the labelled sentences already, so their other layers cost little.
    sentences = [*known, *chosen_pool(pair, text, known)]
    words = [*dict.fromkeys(sentence.tokens for sentence in sentences)]
    probabilities = np.hstack([*teacher.probabilities(words).values()])
    folder = LABELLED / pair
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / "probabilities.npy", probabilities.astype(np.float16))
    write_json(folder / "pool.json", {"tags": teacher.tags, "sentences": words})
    tests = [test.thinned(_MOST_TEST_WORDS) for test in tests_of(pair, corpora, "test")]
    write_json(folder / "teacher.json", measured(teacher, tests))


if __name__ == "__main__":
    teach(sys.argv[1])
