import random

import pytest
from pytest import approx
from seqeval.metrics.sequence_labeling import get_entities

from cscore import InputError, compare_tags, read_result
from cscore.results.pairing import paired


@pytest.fixture
def stored(root):
    return lambda name: read_result(root / f"metrics/reference/{name}.json")


def test_the_counts_give_the_difference_of_the_stored_scores(stored):
    own, moved = stored("benchmark/enbn_icon_pos-crf"), stored("transfer/enhi_to_enbn")
    difference = paired(own, moved)["switch"]["en>bn"]
    first, second = (result.scores["switch"]["en>bn"]["accuracy"] for result in (own, moved))
    assert difference["accuracy"] == approx(second - first)
    assert difference["accuracy_ci"][0] < second - first < difference["accuracy_ci"][1] < 0


def test_a_run_does_not_differ_from_itself(stored):
    result = stored("benchmark/enhi_tw_ner-crf")
    same = paired(result, result)["overall"]
    assert same["f1"] == 0
    assert -0.001 < same["f1_ci"][0] < 0 < same["f1_ci"][1] < 0.001


@pytest.mark.parametrize("task", ["pos", "ner"])
def test_stored_counts_in_another_order_give_the_interval_of_the_predictions(
    stored, sentences, task
):
    rng, wrong = random.Random(13), "B-NEW" if task == "ner" else "AAA"

    def run(errors):
        tags = ([wrong if rng.random() < errors else t for t in s.labels(task)] for s in sentences)
        return [s.with_labels(task, own) for s, own in zip(sentences, tags, strict=True)]

    def result(predicted):
        rows = []
        for gold, own in reversed(list(zip(sentences, predicted, strict=True))):
            truth, tags = gold.labels(task), own.labels(task)
            rows.append([len(truth), sum(map(str.__eq__, truth, tags))])
            if task == "ner":
                wanted, found = (set(get_entities(list(side))) for side in (truth, tags))
                rows[-1] += [len(wanted), len(found), len(wanted & found)]
        names = ["n", "correct", "gold_entities", "predicted_entities", "correct_entities"]
        columns = (" ".join(map(str, column)) for column in zip(*rows, strict=True))
        counts = {"overall": dict(zip(names, columns, strict=False))}
        return stored(f"benchmark/enhi_tw_{task}-crf").model_copy(update={"counts": counts})

    a, b, name = run(0.1), run(0.08), "f1_ci" if task == "ner" else "accuracy_ci"
    direct = compare_tags(sentences, a, b, task=task)["overall"]
    assert paired(result(a), result(b))["overall"][name] == direct[name]


@pytest.mark.parametrize(
    ("other", "cause"), [("enhi_lid-crf", "different data"), ("enhi_tw_pos-minilm", "folds")]
)
def test_runs_on_other_items_are_refused(stored, other, cause):
    with pytest.raises(InputError, match=cause):
        paired(stored("benchmark/enhi_tw_pos-crf"), stored(f"benchmark/{other}"))
