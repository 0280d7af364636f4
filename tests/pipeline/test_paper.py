"""The `paper` profile: DVC accepts its whole grid, and each of its rows runs at a tiny size."""

import re
from dataclasses import replace

import pytest

from cscore.catalogue.entries import CATALOGUE
from cscore.data.prepared import read_corpus, write_corpus
from cscore.data.splits import Fold
from cscore.experiments.self_training.recipes import RECIPES
from pipeline import layout, prepare
from pipeline.params import parse_params
from pipeline.profile import ready_profiles


def test_dvc_plans_every_cell(reproduced, tmp_path):
    workspace, cells = type(reproduced)(tmp_path), ready_profiles()["paper"].cells()
    workspace.run("python", "-m", "pipeline.profile", "paper")
    planned = re.findall(r"Running stage '(.+)'", workspace.run("dvc", "repro", "--dry", "--force"))
    assert {f"score_{cell.stage}@{cell.name}" for cell in cells} <= set(planned)


@pytest.fixture
def tiny(root, raw, tmp_path, monkeypatch, tiny_encoder, tiny_nli, public_data):
    """The sample stands in for each corpus, and a byte CNN for the full-size CharacterBERT."""
    grid = ready_profiles()["paper"].model_dump()
    for cell, setup in parse_params(raw | {"grid": grid}).setups.items():
        small = {"source": tiny_encoder, "epochs": 1, "batch_size": 64}
        kinds = {"crf": {"iterations": 3}, "dialogue": {}, "stack": {"source": tiny_nli}}
        grid["settings"][cell.name] = {"folds": 1} | kinds.get(setup.settings.kind, small)
        if "character" in cell.model:
            grid["settings"][cell.name] |= {"front_end": "characters", "imitation_epochs": 1}
    recipes = {name: {"rounds": 1, "sentences": 3} for name in RECIPES}
    recipes["improved"] |= {"annotator": tiny_encoder, "annotator_settings": {"epochs": 1}}
    params = parse_params(raw | {"grid": grid, "recipes": recipes, "resamples": 100})
    sources = {name: CATALOGUE[f"sample_{CATALOGUE[name].task}"] for name in grid["prepare"]}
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
def test_every_model_corpus_and_trial_runs(tiny, run_cell):
    for corpus in tiny.grid.prepare:
        prepare.main(tiny, corpus)
        write_corpus(shrunk(read_corpus(layout.prepared(corpus))), layout.identified(corpus))
    met = set()
    for cell in tiny.grid.cells():
        if cell.stage == "selftrain" or not met >= {cell.corpus, cell.model}:
            met |= {cell.corpus, cell.model}
            result = run_cell(tiny, cell)
            assert (result.corpus, result.model) == (cell.corpus, cell.model)
            tested = read_corpus(layout.identified(cell.corpus)).tested(1)
            size = sum(len(getattr(item, "tokens", [item])) for item in tested)
            assert result.scores["overall"]["n"] == size
