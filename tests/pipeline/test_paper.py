"""The `paper` profile: DVC accepts all its runs, and each of its rows runs at a tiny size."""

import re
from dataclasses import replace

import pytest

from cscore.catalogue.entries import CATALOGUE
from cscore.data.prepared import read_corpus, write_corpus
from cscore.data.splits import Fold
from cscore.experiments.self_training import RECIPES
from cscore.files import read_yaml
from pipeline import layout, prepare
from pipeline.params import parse_params
from pipeline.profile import READY_PROFILES


def test_dvc_plans_every_run(new_workspace):
    workspace, runs = new_workspace(), read_yaml(READY_PROFILES)["paper"]
    workspace.run("python", "-m", "pipeline.profile", "paper")
    planned = re.findall(r"Running stage '(.+)'", workspace.run("dvc", "repro", "--dry", "--force"))
    assert {f"score_{stage}@{name}" for stage in runs for name in runs[stage]} <= set(planned)


@pytest.fixture
def tiny(
    root, raw, tmp_path, monkeypatch, tiny_encoder, tiny_nli, public_data, small_character_cnn
):
    """The sample stands in for each corpus, and a byte CNN for the full-size CharacterBERT."""
    runs = read_yaml(READY_PROFILES)["paper"]
    for (stage, name), experiment in parse_params(raw | {"runs": runs}).experiments.items():
        small = {"source": tiny_encoder, "epochs": 1, "batch_size": 64}
        kinds = {"crf": {"iterations": 3}, "dialogue": {}, "stack": {"source": tiny_nli}}
        settings = kinds.get(experiment.settings.kind, small)
        if "character" in name:
            settings |= {"front_end": "characters", "imitation_epochs": 1}
        runs[stage][name] |= {"folds": 1, "settings": settings}
    recipes = {name: {"rounds": 1, "sentences": 3} for name in RECIPES}
    recipes["improved"] |= {"annotator": tiny_encoder, "annotator_settings": {"epochs": 1}}
    params = parse_params(raw | {"runs": runs, "recipes": recipes, "resamples": 100})
    sources = {name: CATALOGUE[f"sample_{CATALOGUE[name].task}"] for name in params.corpora}
    (tmp_path / "data").mkdir()
    (tmp_path / "data/sample").symlink_to(root / "data/sample")
    monkeypatch.chdir(tmp_path)
    return replace(params, sources=sources)


def shrunk(corpus):
    """The tiny encoder reads letters, and has room for few."""
    items = corpus.items
    if corpus.info.task == "nli":
        items = [replace(p, premise=p.premise[:60], hypothesis=p.hypothesis[:15]) for p in items]
    folds = [Fold(f.train[:24], f.dev[:8], f.test[:8]) for f in corpus.positions]
    return replace(corpus, items=items, positions=folds)


@pytest.mark.filterwarnings("ignore::cscore.errors.InputWarning")
def test_every_model_corpus_and_trial_runs(tiny, result_of):
    prepare.main(tiny)
    for folder in map(layout.prepared, tiny.corpora):
        write_corpus(shrunk(read_corpus(folder)), folder)
    met = set()
    for key, request in tiny.runs.items():
        if key[0] == "selftrain" or not met >= {request.corpus, request.model}:
            met |= {request.corpus, request.model}
            result = result_of(tiny, key)
            assert (result.corpus, result.model) == (request.corpus, request.model)
            tested = read_corpus(layout.prepared(request.corpus)).tested(1)
            size = sum(len(getattr(item, "tokens", [item])) for item in tested)
            assert result.scores["overall"]["n"] == size
