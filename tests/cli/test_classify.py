"""A table of texts and labels goes through every command."""

import json
import random

import pytest
from pytest import approx
from sklearn.metrics import accuracy_score, f1_score

import cscore
from cscore import Sentence
from cscore.evaluation.intervals import summarize
from cscore.models import linear
from cscore.results.pairing import _figure, _parsed, unit_counts
from cscore.tasks.classification import CLASSIFICATION
from cscore.tasks.task import Scoring


def texts(labels, languages=("hi", "en")):
    return [Sentence(str(n), (f"a{n}", "b"), languages, label=own) for n, own in enumerate(labels)]


def test_the_figures_are_scikit_learns():
    rng = random.Random(1)
    gold, predicted = rng.choices("ABC", [7, 2, 1], k=200), rng.choices("ABCD", k=200)
    overall = cscore.score_tags(texts(gold), texts(predicted), task="classify")["overall"]
    assert overall["accuracy"] == approx(accuracy_score(gold, predicted))
    assert overall["f1_weighted"] == approx(f1_score(gold, predicted, average="weighted"))
    assert overall["f1"] == approx(f1_score(gold, predicted, labels=[*"ABC"], average="macro"))


def test_scores_are_sliced_by_mixing():
    gold = [*texts("AB", ("hi", "hi")), *texts("xxAB")[2:]]
    scores = cscore.score_tags(gold, texts("ABAA"), task="classify")
    found = {name: (part["n"], part["accuracy"]) for name, part in scores["by_mixing"].items()}
    assert found == {"none": (2, 1), "low": (0, None), "medium": (0, None), "high": (2, 0.5)}
    assert scores["confusion"] == {"overall": {"A": {"A": 2}, "B": {"A": 1, "B": 1}}}


def test_the_interval_of_weighted_f1_holds_the_truth():
    rng = random.Random(2)
    gold = rng.choices("ABC", [70, 25, 5], k=20_000)
    predicted = [own if rng.random() < 0.6 else rng.choice("ABC") for own in gold]
    truth, held = f1_score(gold, predicted, average="weighted"), 0
    for start in range(0, len(gold), 100):
        sample, answers = (texts(side[start : start + 100]) for side in (gold, predicted))
        scores = summarize(CLASSIFICATION.scorer(sample, Scoring())(answers), resamples=300)
        low, high = scores["overall"]["f1_weighted_ci"]
        held += low <= truth <= high
    assert 184 <= held <= 199


def test_stored_counts_give_the_figure_and_not_each_texts_label():
    figures = CLASSIFICATION.scorer(texts("BABA"), Scoring())(texts("BCAA"))
    rows = unit_counts(figures, "f1_weighted")["overall"]
    assert rows == {"gold": "0 0 1 1", "predicted": "2 0 1 0"}
    assert _figure(_parsed(rows), "f1_weighted").value() == approx((1 / 2 + 2 / 3) / 2)


@pytest.mark.parametrize("labels", [("good", "bad"), ("0", "1", "2"), ("खुश", "=1+1", "not sure")])
def test_any_labels_are_learnt_tagged_scored_and_compared(run, models, file, tmp_path, labels):
    def table(name, things):
        rows = [
            f"{thing} {'abc'[i] * 4} hai,{own}" for thing in things for i, own in enumerate(labels)
        ]
        return file("\n".join(["text,label", *rows]), name)

    train, test = table("train.csv", "pqrstuvw"), table("test.csv", "xyzklm")
    assert json.loads(run("inspect", train, "--json"))["labels"] == dict.fromkeys(labels, 8)
    run("train", train, "--task", "classify", "--model", "linear", "--out", tmp_path / "model")
    run("tag", tmp_path / "model", test, "--out", out := tmp_path / "tagged.jsonl")
    options = "--task", "classify", "--lid", models / "lid"
    scores = json.loads(run("score", test, out, *options, "--json"))
    assert (scores["overall"]["f1_weighted"], scores["language_ids"]) == (1, "predicted")
    constant = file(f"{labels[0]}\n" * 6 * len(labels), "constant.txt")
    gain = json.loads(run("compare", test, constant, out, *options, "--json"))["overall"]
    assert gain["accuracy"] == approx(1 - 1 / len(labels))
    assert "weighted F1" in run("score", test, out, *options)


def test_a_taggers_copy_of_the_labels_is_not_scored(run, models, file, tmp_path):
    gold = file("text,label\nkal milte,yes\nnahi yaar,no\n", "gold.csv")
    run("tag", models / "pos", gold, "--out", out := tmp_path / "tagged.jsonl")
    assert "copied" in run("score", gold, out, "--task", "classify", status=2)


@pytest.mark.parametrize(
    ("usual", "other"), [("good", "GOOD"), ("1", "1.0"), ("caf\u00e9", "cafe\u0301")]
)
def test_the_spellings_of_a_label_are_one_label(usual, other):
    gold = texts([other, usual, usual, "bad", "bad"])
    model = cscore.train_tagger(gold, task="classify")
    assert model.labels == sorted([usual, "bad"])
    answers = texts([other, other, other, "BAD", usual])
    scores = cscore.score_tags(gold, answers, task="classify", train=answers)
    assert scores["confusion"] == {"overall": {usual: {usual: 3}, "bad": {"bad": 1, usual: 1}}}
    assert CLASSIFICATION.score(gold, answers) == approx((3 * 6 / 7 + 2 * 2 / 3) / 5)


def test_numbered_classes_that_differ_stay_apart():
    labels = ["1.1", "1.10", "10", "1"]
    assert cscore.train_tagger(texts(labels), task="classify").labels == sorted(labels)


def test_more_labels_get_fewer_features_and_so_fit_in_memory(monkeypatch):
    monkeypatch.setattr(linear, "MAX_WEIGHTS", 40)
    assert cscore.train_tagger(texts("ABCD" * 5), task="classify").weights.shape == (10, 4)


def test_texts_without_a_word_are_nothing_to_train_on():
    empty = [Sentence.of_text(label, " ", label) for label in "AB"]
    with pytest.raises(cscore.InputError, match="nothing to train on"):
        cscore.train_tagger(empty, task="classify")


@pytest.mark.parametrize("ending", [".conll", ".conllu"])
def test_labels_in_a_column_files_comments_are_scored(run, file, ending):
    gold = file("text,label\nkal milte,yes\nnahi yaar,no\nok ji,no\n", "gold.csv")
    answers = file("text,label\nkal milte,yes\nnahi yaar,no\nok ji,yes\n", "answers.csv")
    run("convert", answers, out := answers.with_suffix(ending))
    scores = json.loads(run("score", gold, out, "--task", "classify", "--json"))
    assert scores["overall"]["accuracy"] == approx(2 / 3)
