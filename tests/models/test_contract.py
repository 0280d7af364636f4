"""What every kind of model does, on every task that it serves."""

from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

import cscore
from cscore.data.records import Pair, Sentence
from cscore.models.table import KINDS, kind_named
from cscore.models.training import load_model, train_model
from cscore.tasks.table import TASKS

SMALL = {"epochs": 8, "learning_rate": 0.005, "precision": "float32"}
PAIR = SMALL | {"epochs": 40, "learning_rate": 0.002, "early_stopping": False}
# Settings under which a kind learns a toy corpus. Any other kind runs with its defaults.
SETTINGS = {"encoder": SMALL, "pair": PAIR, "stack": {"script": "roman", "c": 1}}
SETTINGS["student"] = {"teacher": "crf", "pool": Path(__file__).with_name("pool.txt").as_posix()}
SETTINGS["llm"] = {"name": "stand-in"}
VARIANTS = [
    ("encoder", "pos", {"language": "input"}),
    ("encoder", "pos", {"language": "output"}),
    ("encoder", "pos", {"front_end": "characters", "imitation_epochs": 2, "epochs": 3}),
    ("encoder", "ner", {"lexical": 1, "constrained": True}),
    ("encoder", "classify", {"lexical": 1}),
    ("pair", "nli", {"long_premise": "window", "max_length": 48}),
    ("pair", "nli", {"architecture": "utterances"}),
]
TRAINED = [kind for kind in KINDS if not kind_named(kind).collect]
CASES = [(kind, task, {}) for kind in TRAINED for task in kind_named(kind).tasks] + VARIANTS


def toy_corpus(task, things):
    """Each label follows from a word that any model can see."""
    rows = list(product(things, ["Asha", "Dev", "Mira"], [True, False]))
    if TASKS[task].record is Pair:
        return [
            Pair(str(n), f"{who} : maine {thing} liya", f"{who} ne {thing} {'nahi ' * no}liya")
            for n, (thing, who, no) in enumerate(rows)
        ], ["contradiction" if no else "entailment" for *_, no in rows]
    sentences = [
        Sentence(
            f"{'chat' if who == 'Dev' else 'forum'}/{n}",
            (who, "ka", thing, "bura" if no else "good", "hai"),
            ("hi", "hi", "en", "hi" if no else "en", "hi"),
            ("PROPN", "ADP", "NOUN", "ADJ", "AUX"),
            ("B-PER", "O", "O", "O", "O"),
        )
        for n, (thing, who, no) in enumerate(rows)
    ]
    return sentences, ["negative" if no else "positive" for *_, no in rows]


def labelled(task, things):
    items, labels = toy_corpus(task, things.split())
    return [replace(item, label=label) for item, label in zip(items, labels, strict=True)]


@pytest.fixture(scope="module", params=CASES, ids=lambda c: "-".join([*c[:2], *c[2]]))
def model(request, tiny_encoder, tiny_nli, small_character_cnn, tmp_path_factory):
    kind, task, changes = request.param
    sources = dict.fromkeys(("encoder", "frozen", "pair"), tiny_encoder) | {"stack": tiny_nli}
    source = sources.get(kind)
    settings = SETTINGS.get(kind, {}) | ({"source": source} if source else {}) | changes
    train = labelled(task, "phone ticket laptop camera table watch dress movie office house")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DVC_ROOT", str(tmp_path_factory.mktemp("cache")))
        return train_model(train, task=task, model=kind, dev=[], settings=settings)


@pytest.fixture
def unseen(model, request):
    items = labelled(model.task, "bottle chair")
    if kind_named(model.settings.kind).remote:
        request.getfixturevalue("chat_server").learn(model.task, items)
    return items


def answers(model, predictions):
    return [TASKS[model.task].labels(prediction) for prediction in predictions]


def test_it_learns(model, unseen):
    gold, given = (
        [x for labels in answers(model, s) for x in labels] for s in (unseen, model.predict(unseen))
    )
    errors = sum(ours != theirs for ours, theirs in zip(gold, given, strict=True))
    errors_of_the_commonest = len(gold) - Counter(gold).most_common(1)[0][1]
    assert errors <= errors_of_the_commonest / 2


def test_it_reloads_to_the_same_predictions(model, unseen, tmp_path):
    cscore.save_model(model, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert loaded.settings == model.settings
    assert answers(model, loaded.predict(unseen)) == answers(model, model.predict(unseen))
    assert probabilities(loaded.predict(unseen)) == pytest.approx(
        probabilities(model.predict(unseen)), abs=2e-4
    )


def test_it_answers_a_batch_as_it_answers_each_item_alone_and_unlabelled(model, unseen):
    def bare(item):
        if isinstance(item, Pair):
            return Pair("other", item.premise, item.hypothesis)
        return Sentence("other", item.tokens)

    batch = model.predict(unseen)
    alone = [model.predict([bare(item)])[0] for item in unseen]
    assert answers(model, alone) == answers(model, batch)
    assert probabilities(alone) == pytest.approx(probabilities(batch), abs=2e-4)
    assert [prediction.id for prediction in batch] == [item.id for item in unseen]
    assert model.predict([]) == []


def probabilities(predictions):
    return [prediction.probability or 0 for prediction in predictions]
