import random
from dataclasses import replace

import pytest
from pytest import approx
from seqeval.metrics.sequence_labeling import get_entities

from cscore import InputError, compare_tags, read_result
from cscore.evaluation.scores import Estimate, slices_of
from cscore.results.pairing import paired, unit_counts
from cscore.tasks.table import TASKS
from cscore.tasks.task import Scoring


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


def test_runs_on_other_data_are_refused(stored):
    with pytest.raises(InputError, match="different data"):
        paired(stored("benchmark/enhi_tw_pos-crf"), stored("benchmark/enhi_lid-crf"))


@pytest.mark.parametrize(
    ("task", "like"),
    [("pos", "enhi_tw_pos-crf"), ("ner", "enhi_tw_ner-crf"), ("classify", "enhi_sentimix-linear")],
)
def test_runs_are_paired_on_the_folds_that_they_share(stored, sentences, task, like):
    def spoilt(sentence):
        if task == "classify":
            return replace(sentence, label=rng.choice([sentence.label, "a", "b"]))
        tags = ("B-NEW" if rng.random() < 0.1 else tag for tag in sentence.labels(task))
        return sentence.with_labels(task, tags)

    def result(items, predicted, folds):
        counts = unit_counts(TASKS[task].scorer(items, Scoring())(predicted), name)
        base = stored(f"benchmark/{like}")
        protocol = base.protocol | {"folds_run": folds}
        return base.model_copy(update={"counts": counts, "protocol": protocol})

    rng, name = random.Random(13), TASKS[task].headline
    gold = [replace(sentence, label=rng.choice("abc")) for sentence in sentences]
    a, b = [*map(spoilt, gold)], [*map(spoilt, gold[:150])]
    direct = compare_tags(gold[:150], a[:150], b, task=task)
    kept = paired(result(gold, a, 5), result(gold[:150], b, 2))
    for where, part in slices_of(kept).items():
        assert part[name] == approx(slices_of(direct)[where][name])
    if task != "classify":
        with pytest.raises(InputError, match="different items"):
            paired(result(gold, a, 5), result(gold[1:150], b[1:], 2))


@pytest.mark.parametrize("task", ["pos", "ner"])
def test_every_direction_is_paired_as_the_predictions_are(stored, sentences, task):
    def spanish(sentence):
        return sentence.with_labels("lid", (own.replace("en", "es") for own in sentence.lang))

    def run(errors):
        tags = ([wrong if rng.random() < errors else t for t in s.labels(task)] for s in gold)
        return [s.with_labels(task, own) for s, own in zip(gold, tags, strict=True)]

    def result(predicted):
        counts = unit_counts(TASKS[task].scorer(gold, Scoring())(predicted), name)
        return stored(f"benchmark/enhi_tw_{task}-crf").model_copy(update={"counts": counts})

    rng, wrong, name = random.Random(13), "B-NEW", TASKS[task].headline
    gold = [*sentences[:200], *map(spanish, sentences[200:])]
    a, b = run(0.2), run(0.1)
    direct, kept = compare_tags(gold, a, b, task=task)["switch"], paired(result(a), result(b))
    assert [*kept["switch"]] == ["en>hi", "es>hi", "hi>en", "hi>es"]
    for direction, part in kept["switch"].items():
        assert Estimate.of(part, name) == Estimate.of(direct[direction], name)


def test_a_result_with_two_directions_of_all_units_pairs_with_todays(stored):
    old = stored("benchmark/trde_sagt_pos-crf")
    counts = {
        where: {
            name: " ".join(x for x, n in zip(row.split(), rows["n"].split(), strict=True) if int(n))
            for name, row in rows.items()
        }
        for where, rows in old.counts.items()
    }
    new = old.model_copy(update={"counts": counts | {"it>tr": {"n": "1", "correct": "1"}}})
    assert paired(new, old) == paired(old, new) == paired(old, old)


def test_the_spread_of_seeds_widens_a_verdicts_interval(stored):
    first, second = (stored(f"benchmark/enhi_tw_pos-{m}") for m in ("distilmbert", "mbert_uncased"))
    alone = paired(first, second)["overall"]
    seeds = {"overall": dict.fromkeys("123", 0.9), "sd": 0.005}
    spread = paired(first, second.model_copy(update={"by_seed": seeds}))["overall"]
    assert spread["accuracy"] == alone["accuracy"]
    assert spread["accuracy_ci"][0] < 0 < alone["accuracy_ci"][0]
    arms = [own["accuracy_ci"][1] - own["accuracy"] for own in (alone, spread)]
    assert arms[1] ** 2 - arms[0] ** 2 == approx((4.303 * 0.005) ** 2, rel=1e-3)  # Student's t
