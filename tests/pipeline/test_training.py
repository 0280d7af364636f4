from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from cscore import InputError, write_records
from cscore.models.neural.states import StateReader
from pipeline.params import parse_params
from pipeline.plans import plans
from pipeline.train import running
from tests.stages import named_runs


@pytest.mark.parametrize("changed", ["model", "teacher", "data/own/translations.csv"])
def test_a_run_starts_afresh_once_a_local_input_has_changed(raw, tmp_path, monkeypatch, changed):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "teacher").mkdir()
    raw["runs"]["selftrain"]["sample_pos_crf"]["model"] = "mine"
    raw["models"]["mine"] = {"kind": "encoder", "source": "model"}
    raw["recipes"]["small"] = {"annotator": "teacher"}
    supplied = {"translate": "en", "translator": "data/own/translations.csv"}
    raw["models"]["dialogue"] = {"kind": "stack", **supplied}
    params, is_file = parse_params(raw), changed.endswith(".csv")
    key = ("entail", "sample_nli-dialogue") if is_file else ("selftrain", "sample_pos_crf")
    file = tmp_path / changed if is_file else tmp_path / changed / "model.safetensors"
    file.parent.mkdir(parents=True, exist_ok=True)

    def journal():
        with running(params, key) as experiment:
            return experiment.journal

    file.write_text("before")
    first = journal()
    assert journal() == first
    file.write_text("and after")
    assert journal() != first


@pytest.fixture
def start(raw, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return partial(running, parse_params(raw), ("benchmark", "sample_pos-crf"))


def test_a_desktops_files_at_any_depth_do_not_stop_a_resumed_stage(start, tmp_path):
    with pytest.raises(KeyboardInterrupt), start() as killed:
        killed.on_epoch("fold1", SimpleNamespace(number=1, loss=0.5, dev=None))
        raise KeyboardInterrupt
    for folder in list(tmp_path.glob(".resume/**/")):
        (folder / ".DS_Store").touch()
    with start():
        pass
    curves = tmp_path / "curves/benchmark/sample_pos-crf"
    assert sorted(curves.rglob("*")) == [curves / "fold1", curves / "fold1/loss.tsv"]


@pytest.mark.parametrize("facts", ["same", "other"])
def test_a_second_start_is_refused_and_the_first_goes_on(start, tmp_path, facts):
    with start("same") as first:
        first.on_epoch("fold1", SimpleNamespace(number=1, loss=0.5, dev=None))
        with pytest.raises(InputError, match="sample_pos-crf is running already"), start(facts):
            pass
    assert "0.5" in (tmp_path / "curves/benchmark/sample_pos-crf/fold1/loss.tsv").read_text()
    assert not list(tmp_path.glob(".resume/*/*"))


def test_the_device_reaches_an_encoder_and_retrains_no_crf(run, raw, tiny_encoder):
    before, after = (plans(parse_params(raw | {"device": device})) for device in ("auto", "cpu"))
    changed = {path.stem for path in before if before[path] != after[path]}
    assert ("sample_pos-minilm" in changed, "sample_pos-crf" in changed) == (True, False)
    runs = {"benchmark": named_runs("sample_pos-tiny")}
    with pytest.raises(InputError, match="has no device 'cuda:99'"):
        run(runs, {"tiny": {"source": tiny_encoder}}, device="cuda:99")


def test_a_student_and_a_tagger_by_source_are_cells(run, sentences):
    rows = [replace(s, extra={"app": "ab"[n % 2]}) for n, s in enumerate(sentences)]
    write_records("data/own/mine.jsonl", rows)
    corpora = {"mine": {"task": "pos", "path": "data/own/mine.jsonl", "source_column": "app"}}
    brief = {"preset": "crf", "iterations": 5}
    models = {
        "student": {"pool": "sample_pool", "teacher": "brief", "epochs": 1, "folds": 1},
        "by_source": {"model": "brief", "folds": 1},
    }
    runs = {"benchmark": named_runs("mine-student", "mine-by_source")}
    student, by_source = run(runs, models | {"brief": brief}, corpora=corpora)
    assert student.settings["teacher"]["iterations"] == 5
    given = by_source.scores_with_given_sources["overall"]
    assert given["n"] == by_source.scores["overall"]["n"] == student.scores["overall"]["n"]


def test_a_model_that_caches_is_timed_without_its_cache(run, tiny_encoder, monkeypatch):
    frozen = {"kind": "frozen", "source": tiny_encoder, "respell": False, "epochs": 1, "folds": 1}
    runs = {"benchmark": named_runs("sample_pos-mine")}
    run(runs, {"mine": frozen})
    read, hidden = [], StateReader._hidden
    monkeypatch.setattr(StateReader, "_hidden", lambda s, b: read.extend(b) or hidden(s, b))
    [again] = run(runs, {"mine": frozen})
    assert len(read) > 10
    assert again.training["tagging_words_per_second"] > 0
