import random
from statistics import fmean

import numpy as np
import pytest
from pytest import approx
from scipy.stats import beta

from benchmarks.interval_coverage import Setting, coverage
from cscore import Sentence, compare_tags, score_tags
from cscore.tasks.tagging import POS
from cscore.tasks.task import Scoring


def tagged(rows):
    return [
        Sentence(str(i), ("w",) * len(tags), ("en",) * len(tags), pos=tuple(tags))
        for i, tags in enumerate(rows)
    ]


def with_errors(sentences, rng, share=0.1):
    rows = (["X" if rng.random() < share else tag for tag in s.pos] for s in sentences)
    return [s.with_labels("pos", tags) for s, tags in zip(sentences, rows, strict=True)]


def intervals(scores):
    for key, node in scores.items():
        if isinstance(node, dict):
            yield from intervals(node)
        elif key.endswith("_ci") and node:
            yield scores[key.removesuffix("_ci")], node


def test_macro_f1_lies_inside_its_interval_however_many_labels_are_rare():
    gold = tagged([["A", f"RARE{i}" if i < 30 else "A"] for i in range(200)])
    overall = score_tags(gold, tagged([["A", "A"]] * 200), task="pos")["overall"]
    assert overall["f1"] == approx(2 * 370 / (370 + 400) / 31)
    assert overall["f1_ci"][0] < overall["f1"] < overall["f1_ci"][1]


def test_every_estimate_lies_inside_its_interval(sentences):
    rng, gold = random.Random(13), sentences[:60]
    a, b = with_errors(gold, rng), with_errors(gold, rng)
    both = {"a": score_tags(gold, a, task="pos"), "b": compare_tags(gold, a, b, task="pos")}
    found = list(intervals(both))
    assert len(found) > 100
    assert all(low <= value <= high and low < high for value, (low, high) in found)


def test_a_slice_without_an_error_gets_about_jeffreys_interval():
    gold = tagged(["A", "B"] * 20)
    interval = score_tags(gold, gold, task="pos")["overall"]["accuracy_ci"]
    assert interval == approx([beta.ppf(0.025, 40.5, 0.5), 1], abs=0.015)


def test_units_are_counted_for_each_figure():
    gold = tagged(["AB"] * 4 + ["AC"] * 5)
    tags = score_tags(gold, gold, task="pos")["by_tag"]["overall"]
    assert [tag for tag, part in tags.items() if part["accuracy_ci"]] == ["A", "C"]


def test_one_long_sentence_among_short_ones_is_too_little():
    gold = tagged(["AB" * 200] + ["A"] * 20)
    assert score_tags(gold, gold, task="pos")["overall"]["accuracy_ci"] is None


def test_eleven_conversations_of_unequal_size_get_an_interval(sentences):
    groups = [number for number in range(11) for _ in range(10 + 3 * number)]
    gold = sentences[: len(groups)]
    scores = score_tags(gold, with_errors(gold, random.Random(13)), task="pos", groups=groups)
    assert all(part["accuracy_ci"] for part in [scores["overall"], *scores["switch"].values()])


def test_the_order_of_the_sentences_changes_nothing(sentences):
    rng, gold = random.Random(13), sentences[:60]
    a, b = with_errors(gold, rng), with_errors(gold, rng)
    shuffled = rng.sample(gold, len(gold))
    assert score_tags(shuffled, a, task="pos") == score_tags(gold, a, task="pos")
    assert compare_tags(shuffled, a, b, task="pos") == compare_tags(gold, a, b, task="pos")


@pytest.mark.parametrize("setting", [Setting("pos", 20), Setting("ner", 20)], ids=str)
def test_intervals_hold_the_true_value_in_a_simulation(setting):
    held = coverage(setting, trials=30, sentences=2000)
    assert {kind: fmean(own) for kind, own in held.items() if own and fmean(own) < 0.85} == {}
    assert fmean(hit for own in held.values() for hit in own) > 0.94


def test_the_work_does_not_grow_with_the_number_of_directions(monkeypatch):
    """Work is counted as the size of the arrays that scoring asks NumPy to fill or add up."""

    def work(languages):
        rng, total = random.Random(13), [0]
        codes = [f"l{i}" for i in range(languages)]
        gold = [
            Sentence(str(i), ("w",) * 10, tuple(rng.choices(codes, k=10)), pos=tuple("AB" * 5))
            for i in range(300)
        ]

        def counted(function):
            def call(*arguments, **options):
                result = function(*arguments, **options)
                total[0] += result.size
                return result

            return call

        with monkeypatch.context() as patch:
            for name in ("zeros", "cumsum", "bincount"):
                patch.setattr(np, name, counted(getattr(np, name)))
            POS.scorer(gold, Scoring())(gold, full=True)
        return total[0]

    assert work(20) < 5 * work(2)
