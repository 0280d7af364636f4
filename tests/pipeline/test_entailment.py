"""What the result of an entailment cell holds."""

import json

from pipeline import layout
from tests.stages import named_runs

RUNS = {"entail": named_runs("sample_nli-mine")}


def test_a_run_that_gives_one_answer_is_marked_as_failed(run, capsys):
    leaning = {"kind": "dialogue", "swap": True, "balance": False, "augmented_weight": 1000}
    [result] = run(RUNS, {"mine": leaning | {"c": 1e-6, "folds": 2}})
    assert result.failed.startswith("it answers contradiction to")
    assert result.failed in capsys.readouterr().err
    summary = json.loads(layout.summary("entail", "sample_nli-mine").read_text())
    assert summary["failed"] == result.failed
    everyday = result.entailment["everyday"]["overall"]
    assert (everyday["n"], everyday["accuracy"]) == (300, 0.5)


def test_three_way_data_of_ones_own_is_trained_and_scored(run, pairs, tmp_path):
    rows = [[p.premise, p.hypothesis, p.label] for p in pairs]
    rows += [[premise, "mausam suhana", "Neutral"] for premise in {p.premise: 0 for p in pairs}]
    lines = (
        json.dumps(dict(zip(["premise", "hypothesis", "label"], r, strict=True))) for r in rows
    )
    (tmp_path / "data/own").mkdir()
    (tmp_path / "data/own/chats.jsonl").write_text("\n".join(lines))
    runs = {"entail": named_runs("chats-dialogue")}
    [result] = run(runs, {}, corpora={"chats": {"task": "nli", "path": "data/own/chats.jsonl"}})
    predicted = (layout.predictions("entail", "chats-dialogue") / "test.jsonl").read_text()
    assert predicted.count('"neutral"') == len(rows) - len(pairs)
    assert (result.scores["overall"]["n"], result.failed) == (len(rows), None)
