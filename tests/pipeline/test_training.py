import pytest
from ruamel.yaml import YAML

from pipeline.params import parse_params
from pipeline.training import watched


@pytest.mark.parametrize("changed", ["model", "teacher", "data/own/translations.csv"])
def test_a_run_starts_afresh_once_a_local_input_has_changed(root, tmp_path, monkeypatch, changed):
    monkeypatch.chdir(tmp_path)
    raw = YAML(typ="safe").load(root / "params.yaml")
    raw["grid"] = raw["profiles"]["sample"]
    raw["models"]["crf"] = {"kind": "encoder", "source": "model"}
    raw["recipes"]["small"]["annotator"] = "teacher"
    supplied = {"translate": "en", "translator": "data/own/translations.csv"}
    raw["models"]["dialogue"] = {"kind": "stack", **supplied}
    params, is_file = parse_params(raw), changed.endswith(".csv")
    cell = params.grid.cell(
        *(("entail", "sample_nli-dialogue") if is_file else ("selftrain", "sample_pos_crf"))
    )
    file = tmp_path / changed if is_file else tmp_path / changed / "model.safetensors"
    file.parent.mkdir(parents=True)

    def journal():
        with watched(params, cell) as watch:
            return watch.journal

    file.write_text("before")
    first = journal()
    assert journal() == first
    file.write_text("and after")
    assert journal() != first
