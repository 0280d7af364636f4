"""Which figures `cscore score` gives."""

import json
import re

import pytest

import cscore
from cscore import Sentence
from cscore.results.display import figure_cells
from cscore.tasks.table import TASKS


def rows(output):
    lines = (re.split(r"\s{2,}", line.strip()) for line in output.splitlines())
    return {name: [cell.split()[0] for cell in cells] for name, *cells in lines}


@pytest.mark.parametrize(("task", "layer"), [("lid", "lang"), ("pos", "pos")])
def test_a_switch_with_one_gold_label_has_no_f1(run, file, task, layer):
    sentence = {"tokens": ["kal", "party"], "lang": ["hi", "en"], "pos": ["ADV", "NOUN"]}
    wrong = sentence | {layer: sentence[layer][:1] * 2}
    files = [
        file(f"{json.dumps(sentence)}\n{json.dumps(second)}\n", f"{name}.jsonl")
        for name, second in (("gold", sentence), ("tags", wrong))
    ]
    scores = json.loads(run("score", *files, "--task", task, "--json"))
    assert (scores["switch"]["hi>en"]["accuracy"], scores["switch"]["hi>en"]["f1"]) == (0.5, None)
    assert [part["f1"] for part in scores["by_tag"]["hi>en"].values()] == [None]
    shown = rows(run("score", *files, "--task", task))
    assert (shown["overall"], shown["hi>en"]) == (["4", "75.0", "73.3"], ["2", "50.0"])


def test_a_degree_of_mixing_with_one_gold_label_has_no_f1():
    texts = [Sentence("1", ("a",), ("hi",), label="x")]
    part = cscore.score_tags(texts, texts, task="classify")["by_mixing"]["none"]
    assert (part["accuracy"], part["f1"], part["f1_weighted"]) == (1, None, None)


def test_a_stored_result_shows_no_f1_of_language_ids_at_a_switch(root):
    lid, pos = (
        cscore.read_result(root / f"metrics/reference/benchmark/{name}-crf.json").scores
        for name in ("enhi_lid", "enhi_tw_pos")
    )
    assert [*figure_cells(lid["switch"]["en>hi"], TASKS["lid"])] == ["accuracy"]
    assert "macro-F1" in figure_cells(lid["overall"], TASKS["lid"])
    assert "macro-F1" in figure_cells(pos["switch"]["en>hi"], TASKS["pos"])


def test_each_class_has_its_precision_and_recall(run, file):
    files = [
        file("text,label\n" + "".join(f"post {i},{x}\n" for i, x in enumerate(labels)), name)
        for name, labels in (("gold.csv", "aaabc"), ("tags.csv", "aabbb"))
    ]
    table = run("score", *files, "--task", "classify").partition("precision")[2]
    shown = rows(table.partition("\n\n")[0])
    assert shown["a"] == ["3", "100.0", "66.7", "80.0"]
    assert shown["b"] == ["1", "33.3", "100.0", "50.0"]
    assert shown["c"] == ["1", "none", "0.0", "0.0"]


@pytest.mark.parametrize("flags", [("--lid", "hi-en"), ("--switch-rule", "adjacent")])
def test_options_for_language_ids_are_refused_for_pairs(run, root, flags):
    pairs = root / "data/sample/dialogues.jsonl"
    for command in (("inspect", pairs), ("score", pairs, pairs, "--task", "nli")):
        assert f"Leave out {flags[0]}" in run(*command, *flags, status=2)
