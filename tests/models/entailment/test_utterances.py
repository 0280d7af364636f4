"""The utterance model learns from the turns, from their order, and from both texts together."""

import random

import pytest

from cscore import Pair, train_entailment
from cscore.tasks.entailment import NLI

E, C = "entailment", "contradiction"
FILLERS = ["chalo", "theek hai", "wah", "bye", "haan ji", "kal milte hain", "achha", "suno"]
# From two coin flips: the turns that matter, the hypothesis, and whether it follows.
TASKS = {
    "a word of one turn": lambda a, _: (["sofa liya" if a else "zoo gaya"], "sofa liya", a),
    "the order of two turns": lambda a, _: (["sofa", "zoo"][:: 1 if a else -1], "sofa pehle", a),
    "both texts": lambda a, b: (["sofa" if a else "zoo"], "sofa" if b else "zoo", a == b),
}


def pairs_of(task, count, seed):
    rng, pairs = random.Random(seed), []
    for number in range(count):
        turns, hypothesis, follows = TASKS[task](number % 2, number // 2 % 2)
        texts = rng.sample(FILLERS, 2)
        place = rng.randrange(3)
        texts[place:place] = turns
        premise = " ## ".join(f"{rng.choice('AB')} : {text}" for text in texts)
        pairs.append(Pair(str(number), premise, hypothesis, E if follows else C))
    return pairs


@pytest.mark.parametrize("task", TASKS)
def test_it_learns_an_easy_task(tiny_encoder, task):
    settings = {"architecture": "utterances", "epochs": 12, "learning_rate": 0.0003}
    settings |= {"early_stopping": False, "precision": "float32"}
    model = train_entailment(pairs_of(task, 160, 0), model=tiny_encoder, settings=settings)
    unseen = pairs_of(task, 40, 1)
    assert NLI.score(unseen, model.predict(unseen)) >= 0.95
