"""`cscore table`, on copies of the reference results."""

import csv
import json
import shutil

import pytest

CORPUS = "enhi_tw_pos"


@pytest.fixture
def results(root, tmp_path, monkeypatch):
    """The JSON of each result in a small workspace, which is the working folder."""
    folder = tmp_path / "metrics/reference/benchmark"
    folder.mkdir(parents=True)
    for name in (f"{CORPUS}-crf", f"{CORPUS}-best", "enhi_tw_ner-crf", "enes_sentiment-linear"):
        shutil.copy(root / f"metrics/reference/benchmark/{name}.json", folder)
    shutil.copytree(root / "metrics/reference_audit", tmp_path / "metrics/reference_audit")
    monkeypatch.chdir(tmp_path)
    return {path.stem: json.loads(path.read_text()) for path in folder.iterdir()}


def lines(markdown):
    rows = (line.strip("| ").split(" | ") for line in markdown.splitlines() if line[:2] == "| ")
    return [[cell.replace("\\", "") for cell in row] for row in rows]


def shown(result, measure, where=None):
    scores = result["scores"]
    return f"{100 * (scores['switch'][where] if where else scores['overall'])[measure]:.1f}"


def test_the_best_is_bold_and_a_worse_model_is_marked(run, results):
    table = run("table", "--corpus", CORPUS, "--model", "crf", "--model", "best")
    crf, best = (shown(results[f"{CORPUS}-{model}"], "accuracy") for model in ("crf", "best"))
    assert [row[1] for row in lines(table)[1:]] == [f"{crf}†", f"**{best}**"]
    assert "significantly below" in table


def test_each_task_gets_a_table(run, results):
    latex = run("table", "--format", "latex")
    captions = [line for line in latex.splitlines() if line.startswith(r"\caption")]
    assert [line.partition(" (")[0].removeprefix(r"\caption{Test ") for line in captions] == [
        "accuracy",
        "entity F1",
        "weighted F1",
    ]


def test_another_measure_claims_no_significance(run, results):
    table = run("table", "--corpus", CORPUS, "--measure", "f1")
    assert shown(results[f"{CORPUS}-crf"], "f1") in [row[1] for row in lines(table)]
    assert "†" not in table and "not tested for significance" in table


def test_switch_directions_become_columns(run, results):
    header, row = lines(run("table", "--corpus", "enhi_tw_ner", "--switches"))
    assert header == ["model", "overall", "en>hi", "hi>en"]
    assert row[1:] == [shown(results["enhi_tw_ner-crf"], "f1", w) for w in (None, *header[2:])]


def test_csv_has_the_intervals(run, results):
    text = run("table", "--model", "linear", "--format", "csv").removeprefix("\ufeff")
    [row] = csv.DictReader(text.splitlines())
    low = results["enes_sentiment-linear"]["scores"]["overall"]["f1_weighted_ci"][0]
    assert float(row["test weighted F1, low"]) == pytest.approx(100 * low, abs=1e-3)


def test_a_users_result_stands_beside_the_reference_and_a_broken_one_hides_none(
    run, results, tmp_path
):
    (folder := tmp_path / "metrics/any_stage").mkdir()
    (folder / "mine.json").write_text(json.dumps(results["enhi_tw_ner-crf"]))
    (folder / "broken.json").write_text("{")
    rows = lines(run("table", "--corpus", "enhi_tw_ner"))
    assert [row[0] for row in rows[1:]] == ["CRF", "CRF (reference)"]


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (("--corpus", "tweets"), f"'{CORPUS}'"),
        (("--corpus", CORPUS, "--model", "linear"), "--model one of 'best', 'crf'"),
        (("--corpus", CORPUS, "--measure", "f1_strict"), "--measure one of 'accuracy', 'f1'"),
        (("--model", "linear", "--switches"), "Leave out --switches"),
    ],
)
def test_a_choice_without_results_says_what_to_type(run, results, arguments, remedy):
    assert remedy in run("table", *arguments, status=2)


def test_outside_a_workspace_it_says_how_to_make_one(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "cscore init" in run("table", status=2)
