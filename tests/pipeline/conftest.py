import shutil

import pytest

from cscore import read_result
from cscore.files import read_yaml
from pipeline import layout, prepare, score, train
from pipeline.params import parse_params
from pipeline.profile import READY_PROFILES


@pytest.fixture
def raw(root):
    """The project's params.yaml, with the sample's runs."""
    return read_yaml(root / "params.yaml") | {"runs": read_yaml(READY_PROFILES)["sample"]}


@pytest.fixture
def result_of():
    def run(params, key):
        train.main(params, *key)
        score.main(params, *key)
        return read_result(layout.result(*key))

    return run


@pytest.fixture
def run(root, raw, result_of, tmp_path, monkeypatch):
    """Does the runs without DVC, and gives their results."""
    shutil.copytree(root / "data/sample", tmp_path / "data/sample")
    monkeypatch.chdir(tmp_path)

    def run(runs, models, **others):
        changes = {"runs": runs, "models": raw["models"] | models, "resamples": 100}
        params = parse_params(raw | changes | others)
        prepare.main(params)
        return [result_of(params, key) for key in params.runs]

    return run
