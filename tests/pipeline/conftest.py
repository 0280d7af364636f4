import shutil

import pytest
from ruamel.yaml import YAML

from cscore import read_result
from pipeline import benchmark, identify, layout, prepare, score, selftrain, transfer
from pipeline.params import parse_params

NOTHING = {"corpus": [], "model": []}


@pytest.fixture
def raw(root):
    """The project's params.yaml, with the sample grid."""
    params = YAML(typ="safe").load(root / "params.yaml")
    return params | {"grid": params["profiles"]["sample"]}


@pytest.fixture
def run_cell():
    def run(params, cell):
        if own := {"selftrain": selftrain, "transfer": transfer}.get(cell.stage):
            own.main(params, cell.name)
        else:
            benchmark.main(params, cell.stage, cell.name)
        score.main(params, cell.stage, cell.name)
        return read_result(layout.result(cell.stage, cell.name))

    return run


@pytest.fixture
def run(root, raw, run_cell, tmp_path, monkeypatch):
    """Runs a grid's cells without DVC, and gives their results."""
    shutil.copytree(root / "data/sample", tmp_path / "data/sample")
    monkeypatch.chdir(tmp_path)

    def run(grid, models, **others):
        empty = {"baseline": [], "benchmark": NOTHING, "entail": NOTHING}
        grid = empty | {"transfer": {}, "selftrain": {}} | grid
        params = parse_params(raw | {"grid": grid, "models": raw["models"] | models} | others)
        for corpus in params.grid.prepare:
            prepare.main(params, corpus)
            identify.main(params, corpus)
        return [run_cell(params, cell) for cell in params.grid.cells()]

    return run
