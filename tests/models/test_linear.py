import random

import cscore
from cscore import Sentence

FRAME = ("kal", "subah", "ke", "liye", "mujhe", "jaldi", "batao", "please", "yaar")


def trained(texts, **settings):
    return cscore.train_tagger(texts, task="classify", model="linear", settings=settings)


def test_rare_labels_among_many_are_learnt_unless_c_is_set():
    def text(number, label):
        return Sentence(str(number), (*FRAME, f"w{number}", label), label=label)

    rare = ["alarm", "music", "timer", "route", "event", "snow", "photo", "hotel"]
    texts = [text(*entry) for entry in enumerate(["weather"] * 150 + rare * 3)]
    tests = [text(999, label) for label in rare]
    assert [s.label for s in trained(texts).predict(tests)] == rare
    pinned = trained(texts, c=1)
    assert pinned.settings.c == 1
    assert "weather" in {s.label for s in pinned.predict(tests)}


def test_noisy_labels_keep_the_strongest_regularisation():
    rng = random.Random(0)
    words = [f"w{number}" for number in range(300)]
    texts = [
        Sentence(str(number), tuple(rng.sample(words, 6)), label=rng.choice("ab"))
        for number in range(400)
    ]
    assert trained(texts).settings.c == 1
