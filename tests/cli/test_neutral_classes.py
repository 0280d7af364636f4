"""Language labels such as `ne`: kept in files, and neutral in every figure."""

import json

import pytest

import cscore

TOKENS = ["hola", "Maria", "parkeando", "merci", "hm", "zzz", "!", "today"]
LABELS = ["lang2", "ne", "mixed", "fw", "ambiguous", "unk", "other", "lang1"]
SENTENCE = "".join(f"{token}\t{label}\n" for token, label in zip(TOKENS, LABELS, strict=True))


@pytest.fixture
def benchmark(file):
    return file(f"{SENTENCE}\n" * 10, "train.conll"), file("\n".join(TOKENS), "test.conll")


def submitted(run, test, predictions, *flags):
    out = test.with_name("out.txt")
    run("leaderboard", test, predictions, "--task", "lid", "--out", out, *flags)
    return out.read_text().split("\n")


@pytest.mark.parametrize("ending", [".jsonl", ".conll", ".conllu", ".csv"])
def test_they_reach_a_submission_through_any_format(run, benchmark, file, tmp_path, ending):
    run("convert", file(SENTENCE), predictions := tmp_path / f"a{ending}")
    assert submitted(run, benchmark[1], predictions) == LABELS


def test_they_are_neutral_for_switch_points_and_mixing(run, file):
    [sentence] = cscore.read_sentences(file(SENTENCE))
    assert sentence.lang == ("lang2", *["other"] * 6, "lang1")
    assert [(p.index, p.direction) for p in cscore.switch_points(LABELS)] == [(7, "lang2>lang1")]
    assert json.loads(run("inspect", file(SENTENCE), "--json"))["switches"] == {"lang2>lang1": 1}


def test_other_is_not_submitted_as_a_commoner_class(run, file):
    file("Asha\tne\nDev\tne\n!\tother\nok\tlang1\n", "train.conll")
    predictions = file('{"tokens": ["?", "ja"], "lang": ["other", "fw"]}', "a.jsonl")
    assert submitted(run, file("?\nja\n", "test.conll"), predictions) == ["other", "other"]


def test_a_class_can_still_be_made_a_language(run, benchmark, tmp_path):
    (train, test), flags = benchmark, ("--languages", "ne=name")
    run("train", train, "--task", "lid", "--out", tmp_path / "m", *flags)
    run("tag", tmp_path / "m", test, "--out", tmp_path / "a.jsonl")
    assert cscore.read_sentences(tmp_path / "a.jsonl")[0].lang[1] == "name"
    assert submitted(run, test, tmp_path / "a.jsonl", *flags)[1] == "ne"


def test_they_survive_from_training_to_a_submission(run, benchmark, tmp_path):
    (train, test), model, out = benchmark, tmp_path / "m", tmp_path / "a.jsonl"
    run("train", train, "--task", "lid", "--out", model)
    run("tag", model, test, "--out", out)
    assert submitted(run, test, out) == LABELS
    [tagged] = cscore.annotate(cscore.load_tagger(model), cscore.read_sentences(test))
    assert tagged.lang == ("lang2", *["other"] * 6, "lang1")
