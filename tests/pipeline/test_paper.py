"""The `paper` profile: DVC accepts its whole grid, and each of its rows runs at a tiny size."""

import re
from dataclasses import replace

import pytest
from ruamel.yaml import YAML

from cscore import read_result
from cscore.catalogue.entries import CATALOGUE
from cscore.data.prepared import read_corpus, write_corpus
from cscore.data.splits import Fold
from pipeline import benchmark, entail, layout, prepare, score, selftrain
from pipeline.params import parse_params


def test_dvc_plans_every_cell(reproduced, root, tmp_path):
    workspace, raw = type(reproduced)(tmp_path), YAML(typ="safe").load(root / "params.yaml")
    workspace.run("python", "-m", "pipeline.profile", "paper")
    planned = re.findall(r"Running stage '(.+)'", workspace.run("dvc", "repro", "--dry", "--force"))
    cells = parse_params(raw).profiles["paper"].cells()
    assert {f"score_{cell.stage}@{cell.name}" for cell in cells} <= set(planned)


@pytest.fixture
def tiny(root, tmp_path, monkeypatch, tiny_encoder, tiny_nli, public_data):
    """The sample stands in for each corpus, and a byte CNN for the full-size CharacterBERT."""
    raw = YAML(typ="safe").load(root / "params.yaml")
    for model in raw["models"].values():
        model["folds"] = 1
        model |= {
            "crf": {"iterations": 3},
            "encoder": {"source": tiny_encoder, "epochs": 1, "batch_size": 64},
            "pair": {"source": tiny_encoder, "epochs": 1, "batch_size": 64},
            "stack": {"source": tiny_nli},
        }.get(model["kind"], {})
        if "front_end" in model:
            model |= {"front_end": "characters", "imitation_epochs": 1}
    for recipe in raw["recipes"].values():
        recipe |= {"rounds": 1, "sentences": 3}
        if "annotator" in recipe:
            recipe["annotator"] = tiny_encoder
            recipe["annotator_settings"] |= {"epochs": 1}
    params = parse_params(raw | {"grid": raw["profiles"]["paper"], "resamples": 100})
    sources = {name: CATALOGUE[f"sample_{source.task}"] for name, source in CATALOGUE.items()}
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
def test_every_model_corpus_and_trial_runs(tiny):
    for corpus in tiny.grid.prepare:
        prepare.main(tiny, corpus)
        write_corpus(shrunk(read_corpus(layout.prepared(corpus))), layout.identified(corpus))
    stages = {
        "benchmark": lambda params, name: benchmark.main(params, "benchmark", name),
        "selftrain": selftrain.main,
        "entail": entail.main,
    }
    met = set()
    for cell in tiny.grid.cells():
        if cell.stage == "selftrain" or not met >= {cell.corpus, cell.model}:
            met |= {cell.corpus, cell.model}
            stages[cell.stage](tiny, cell.name)
            score.main(tiny, cell.stage, cell.name)
            result = read_result(layout.result(cell.stage, cell.name))
            assert (result.corpus, result.model) == (cell.corpus, cell.model)
            assert result.scores["overall"]["n"] > 0
