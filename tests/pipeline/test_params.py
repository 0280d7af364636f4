import shutil

import pytest
from ruamel.yaml import YAML

from cscore import InputError
from cscore.catalogue.download import Downloads
from pipeline import profile
from pipeline.params import load_params, parse_params


@pytest.fixture
def raw(root):
    return YAML(typ="safe").load(root / "params.yaml")


def test_every_profile_is_a_valid_grid(raw):
    assert {"sample", "quick"} <= set(raw["profiles"])
    for grid in raw["profiles"].values():
        assert parse_params(raw | {"grid": grid}).grid.cells()


def test_all_faults_are_reported_together(raw):
    raw["grid"] = grid = raw["profiles"]["sample"]
    raw |= {"sede": 1, "switch_rule": "near"}
    raw["models"]["crf"] |= {"c1": -1, "folds": 9}
    raw["models"]["minilm"]["epoch"] = 3
    raw["models"]["dialogue"]["kind"] = "trees"
    raw["recipes"]["small"]["rounds"] = 0
    grid["benchmark"] = {"corpus": ["enhi_tw_pos", "sample_nli", "nope"], "model": ["absent"]}
    grid["entail"]["model"] = ["crf"]
    with pytest.raises(InputError) as caught:
        parse_params(raw)
    expected = [
        "sede: unknown key; did you mean seed?",
        "switch_rule: Input should be 'skip-neutral' or 'adjacent', not 'near'",
        "models.crf.c1: Input should be greater",
        "models.crf.folds: Input should be less than or equal to 5",
        "models.minilm.epoch: unknown key; did you mean epochs?",
        "models.dialogue.kind: should be one of",
        "recipes.small.rounds:",
        "grid.benchmark: enhi_tw_pos is not under prepare",
        "grid.benchmark: sample_nli is nli data",
        "grid.benchmark: unknown corpus nope",
        "grid.benchmark: absent is not under models",
        "grid.entail: crf is a model for another task",
    ]
    assert [fault for fault in expected if fault not in str(caught.value)] == []
    assert len(caught.value.faults) == len(expected)


@pytest.mark.parametrize(
    ("corpus", "fault"),
    [
        ({"path": "data/own/../x.csv"}, "is outside data/own"),
        ({"path": "data/own/a", "test": "data/own/b"}, "either path, or train"),
        ({"train": "data/own/a"}, "either path, or train"),
        ({"path": "hf:a/b", "lid": "enhi_lids"}, "did you mean enhi_lid"),
        ({"path": "hf:a/b", "columns": "token,part"}, "'part' is no kind of column"),
        ({"path": "hf:a/b", "languages": {"lang2": "ne"}}, "nep for Nepali"),
        ({"path": "hf:a/b", "colums": "token"}, "did you mean columns"),
    ],
)
def test_a_faulty_own_corpus_is_named(raw, corpus, fault):
    with pytest.raises(InputError, match=f"corpora.mine.*{fault}"):
        parse_params(raw | {"corpora": {"mine": {"task": "pos", **corpus}}})


def test_transfer_needs_one_task(raw):
    raw["grid"] = raw["profiles"]["sample"]
    raw["grid"]["transfer"] = {"x": {"train": "sample_ner", "test": "sample_pos", "model": "crf"}}
    with pytest.raises(InputError, match="sample_ner is ner data, not pos"):
        parse_params(raw)


@pytest.mark.parametrize("broken", [None, [], {"grid": 3, "models": {"crf": None}}])
def test_a_file_of_another_shape_is_a_message(broken):
    with pytest.raises(InputError, match=r"invalid params\.yaml"):
        parse_params(broken)


@pytest.fixture
def choose(root, tmp_path, monkeypatch):
    shutil.copy(root / "params.yaml", tmp_path)
    monkeypatch.chdir(tmp_path)
    profile.main(load_params(), "sample")

    def with_corpora(reachable):
        monkeypatch.setattr(Downloads, "can_reach", lambda *_: reachable)
        profile.main(load_params())
        return load_params()

    return with_corpora


def test_the_profile_follows_what_can_be_reached_and_changes_only_the_grid(
    choose, tmp_path, capsys
):
    before = (tmp_path / "params.yaml").read_text()
    params = choose(True)
    assert params.grid == params.profiles["quick"]
    capsys.readouterr()
    assert choose(False).grid == params.profiles["sample"]
    [line] = capsys.readouterr().err.splitlines()
    assert "cannot be reached" in line
    assert (tmp_path / "params.yaml").read_text() == before


def test_an_edited_grid_is_left_alone(choose, tmp_path):
    path = tmp_path / "params.yaml"
    path.write_text(path.read_text().replace("[crf, minilm]", "[crf]", 1))
    assert choose(True).grid.benchmark.model == ["crf"]


def test_choosing_a_profile_saves_each_edited_grid_once(choose, tmp_path, capsys):
    path, ready = tmp_path / "params.yaml", set(load_params().profiles)
    for models, saved in (("[crf]  # my note", "`mine`"), ("[minilm]", "`mine_2`")):
        path.write_text(path.read_text().replace("[crf, minilm]", models, 1))
        profile.main(load_params(), "sample")
        assert saved in capsys.readouterr().err
    for name, models in (("mine", ["crf"]), ("mine_2", ["minilm"]), ("sample", ["crf", "minilm"])):
        profile.main(load_params(), name)
        assert load_params().grid.benchmark.model == models
    assert set(load_params().profiles) - ready == {"mine", "mine_2"}
    assert "# my note" in path.read_text()


def test_an_impossible_date_is_a_fault_of_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "params.yaml").write_text("seed: 2026-13-45\n")
    with pytest.raises(InputError, match=r"^params\.yaml: not valid YAML"):
        load_params()
