"""The real pipeline under real DVC, in a scratch workspace."""

import csv
import json
import re
import shutil

import pytest
from pytest import approx

from cscore.data.prepared import read_corpus
from cscore.results.schema import read_result

HIDDEN = ".*(test|plans|data/|predictions/).*"
SAMPLE_CRF = "score_benchmark@sample_pos-crf"


@pytest.fixture
def workspace(reproduced):
    yield reproduced
    reproduced.run("git", "checkout", "--", ".")
    reproduced.run("dvc", "checkout", "--force")


def ran(output):
    return re.findall(r"Running stage '(.+)'", output)


def result(workspace, name):
    return read_result(workspace.path / f"metrics/{name}.json")


def test_a_result_says_how_it_was_made_and_holds_no_text(reproduced, sentences):
    crf = result(reproduced, "benchmark/sample_pos-crf")
    assert (crf.kind, crf.corpus, crf.model, crf.sample) == ("benchmark", "sample_pos", "crf", True)
    assert (crf.protocol["folds_run"], crf.protocol["folds"]) == (2, 5)
    assert crf.protocol["language_ids"] == {"input": None, "scoring": "gold"}
    assert crf.settings["iterations"] == 15
    n, correct = (sum(map(int, crf.counts["en>hi"][key].split())) for key in ("n", "correct"))
    assert correct / n == approx(crf.scores["switch"]["en>hi"]["accuracy"])
    hindi = {t for s in sentences for t, lang in zip(s.tokens, s.lang, strict=True) if lang == "hi"}
    for path in (reproduced.path / "metrics").rglob("*.json"):
        if "plans" in path.parts:
            continue
        assert hindi.isdisjoint(re.findall(r"\w{5,}", path.read_text()))
        if path.is_relative_to(reproduced.path / "metrics/data"):
            continue  # checksums, and no score
        assert "mine" in path.name or "model-labelled" in path.read_text()


def test_an_encoder_leaves_its_curves_its_costs_and_both_scores(reproduced):
    tiny = result(reproduced, "benchmark/sample_pos-tiny")
    assert tiny.protocol["language_ids"] == {"input": "predicted", "scoring": "gold"}
    assert tiny.scores_with_given_ids["overall"]["n"] == tiny.scores["overall"]["n"]
    assert tiny.training["peak_memory_mb"]["host"] > 100
    [fold] = read_corpus(reproduced.path / "data/prepared/sample_pos").folds(1)
    read = tiny.training["words_per_second"] * tiny.training["seconds"]
    assert read == approx(2 * sum(len(sentence.tokens) for sentence in fold.train), rel=0.1)
    plots = json.loads(reproduced.run("dvc", "plots", "show", "--json", "--split"))["data"]
    [curve] = plots["curves/benchmark/sample_pos-tiny/fold1/dev.tsv"]
    dev = [float(point["dev"]) for point in curve["anchor_definitions"]["<DVC_METRIC_DATA>"]]
    assert [dev] == tiny.training["dev_by_epoch"]
    assert not list((reproduced.path / ".resume").glob("*/*"))


def test_self_training_is_compared_with_each_control(reproduced):
    trial = result(reproduced, "selftrain/trial")
    assert (trial.recipe, set(trial.versus)) == ("small", {"none", "random", "plain"})
    assert trial.direction in ("en>hi", "hi>en")
    start = trial.selftrain["test_by_round"]["biased"][0]["overall"]["accuracy"]
    gain = trial.scores["overall"]["accuracy"] - start
    assert trial.versus["none"]["overall"]["accuracy"] == approx(gain)
    half, whole = (point["scores"]["overall"]["accuracy"] for point in trial.selftrain["growth"])
    assert half < whole == start


def test_entailment_is_scored_once_on_each_real_pair(reproduced):
    dialogue = result(reproduced, "entail/sample_nli-dialogue")
    assert (dialogue.split, dialogue.scores["overall"]["n"]) == ("grouped", 192)
    levels = dialogue.entailment["calibration"]["levels"]
    assert sum(level["n"] for level in levels) == 192
    assert min(level["probability"] for level in levels) >= 0.5


def test_an_own_corpus_gets_measured_language_ids_an_audit_and_a_benchmark(reproduced):
    mine = result(reproduced, "benchmark/mine-crf")
    assert (mine.protocol["tested_on"], mine.protocol["folds_run"]) == ("test", 1)
    ids = mine.protocol["language_ids"]
    assert (ids["scoring"], ids["identifier"]["corpus"]) == ("predicted", "sample_lid")
    assert ids["identifier"]["cleared"] > 60
    assert 0.8 < ids["identifier"]["accuracy"] < 1
    assert 0 < mine.scores["by_vocabulary"]["unseen"]["n"] < mine.scores["overall"]["n"]
    audit = json.loads((reproduced.path / "metrics/audit/mine.json").read_text())
    assert (audit["splits"], audit["language_ids"]) == ({"train": 60, "test": 40}, "predicted")


def test_transfer_never_trains_on_the_sentences_that_it_is_tested_on(reproduced, sentences):
    across, direct = result(reproduced, "transfer/across"), result(reproduced, "benchmark/mine-crf")
    assert (across.transfer["name"], across.transfer["cleared"]) == ("sample_pos", 40)
    assert across.counts["overall"]["n"] == direct.counts["overall"]["n"]
    [fold], tested = (
        read_corpus(reproduced.path / "data/prepared/sample_pos").folds(1),
        sentences[60:100],
    )
    known = {t.casefold() for s in fold.train + fold.test if s not in tested for t in s.tokens}
    unseen = sum(token.casefold() not in known for sentence in tested for token in sentence.tokens)
    assert across.scores["by_vocabulary"]["unseen"]["n"] == unseen


def test_an_edited_file_reruns_its_corpus_and_retrains_no_other(workspace):
    path = workspace.path / "data/own/train.csv"
    path.write_text(path.read_text().replace("NOUN", "VERB", 1))
    output = workspace.run("dvc", "repro", SAMPLE_CRF, "score_benchmark@mine-crf")
    trained = [stage for stage in ran(output) if "-crf" in stage]
    assert trained == ["benchmark@mine-crf", "score_benchmark@mine-crf"]
    assert re.findall(r"(\w+): [\d,]+ items", output) == ["mine"]


def test_a_second_run_only_checks(workspace):
    assert ran(workspace.run("dvc", "repro")) == ["check"]


def test_an_experiment_on_one_runs_settings_reruns_only_that(workspace):
    cell = "sample_nli-dialogue"
    output = workspace.run("dvc", "exp", "run", "-S", f"+runs.entail.{cell}.settings.c=50")
    assert ran(output) == ["check", f"entail@{cell}", f"score_entail@{cell}"]
    changed = json.loads(workspace.run("dvc", "metrics", "diff", "--json"))
    assert list(changed) == [f"metrics/summary/entail/{cell}.json"]


def test_a_temporary_experiment_leaves_the_workspace_alone(workspace):
    workspace.run(
        "dvc", "exp", "run", "--temp", "-n", "near", "-S", "switch_rule=adjacent", SAMPLE_CRF
    )
    assert workspace.run("git", "status", "--porcelain") == ""
    changed = json.loads(workspace.run("dvc", "metrics", "diff", "HEAD", "near", "--json"))
    assert set(changed["metrics/summary/benchmark/sample_pos-crf.json"]) == {
        f"{part}.accuracy.{where}" for part in ("dev", "test") for where in ("en>hi", "hi>en")
    }


def test_a_sweep_of_a_preset_is_decided_without_a_test_score(workspace):
    workspace.edit_params(lambda params: params["models"].pop("dialogue"))
    cell = "score_entail@sample_nli-dialogue"
    printed = workspace.run(
        "dvc", "exp", "run", "-n", "weak", "-S", "+models.dialogue.c=1e-5", cell
    )
    weak = result(workspace, "entail/sample_nli-dialogue")
    table = workspace.run("dvc", "exp", "show", "--only-changed", "--drop", HIDDEN, "--csv")
    header, *rows = csv.reader(table.splitlines())
    [dev] = [
        i for i, name in enumerate(header) if name.endswith("dialogue.json:dev.accuracy.overall")
    ]
    [row] = [row for row in rows if row[0] == "weak"]
    assert (weak.settings["c"], float(row[dev])) == (
        1e-5,
        round(weak.dev["overall"]["accuracy"], 4),
    )
    assert not any("test" in name for name in header)
    assert "dev accuracy" in printed


def test_faulty_params_stop_the_run_before_any_training(workspace):
    workspace.edit_params(lambda params: params["models"]["crf"].update(c3=1, iterations=0))
    output = workspace.run("dvc", "repro", status=255)
    assert ran(output) == ["check"]
    assert "models.crf.c3" in output
    assert "models.crf.iterations" in output


def test_the_params_of_an_earlier_release_get_the_upgrade_step(workspace, root):
    shutil.copy(root / "tests/stored/format1/params.yaml", workspace.path)
    output = workspace.run("dvc", "repro", status=255)
    assert ran(output) == ["check"]
    assert "Replace `grid` with `runs`" in output
