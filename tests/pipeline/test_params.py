import shutil

import pytest
from ruamel.yaml import YAML

from cscore import InputError, read_result
from cscore.catalogue.download import Downloads
from pipeline import profile
from pipeline.params import load_params, parse_params


def test_every_profile_is_a_valid_grid(raw):
    ready = [grid.model_dump() for grid in profile.ready_profiles().values()]
    for grid in [*raw["profiles"].values(), *ready]:
        assert parse_params(raw | {"grid": grid}).grid.cells()


def test_each_reference_result_has_the_settings_of_a_cell_of_a_profile(raw, root):
    def planned(grid):
        for cell, setup in parse_params(raw | {"grid": grid.model_dump()}).setups.items():
            yield (cell.name, cell.stage == "selftrain"), setup

    profiles = [grid for name, grid in profile.ready_profiles().items() if name != "paper"]
    setups = {key: setup for grid in profiles for key, setup in planned(grid)}
    for path in (root / "metrics/reference").rglob("*.json"):
        result = read_result(path)
        setup = setups[path.stem, result.kind == "selftrain"]
        chosen, stored = map(unresolved, (setup.settings.model_dump(), result.settings))
        assert chosen == {key: stored.get(key, chosen[key]) for key in chosen}, path.name
        assert min(setup.folds, result.protocol["folds"]) == result.protocol["folds_run"], path.name


def unresolved(settings):
    """Without what training resolves, in a teacher's settings too."""
    resolved = {"precision", "revision", "translator_revision", "prompt", "layers", "respell"}
    resolved |= {"c"} if settings["kind"] == "linear" else set()
    own = {key: value for key, value in settings.items() if key not in resolved}
    return own | ({"teacher": unresolved(own["teacher"])} if "teacher" in own else {})


def setup(raw, corpus, model, stage="single", **grid):
    cell = {"corpus": corpus, "model": model} | grid.pop("cell", {})
    params = parse_params(raw | {"grid": raw["grid"] | {stage: {"own": cell}} | grid})
    return params.setups[params.grid.cell(stage, "own")]


def test_an_entry_changes_its_preset_and_a_grid_changes_the_entry(raw):
    raw["models"] |= {"best": {"seeds": 2}, "mine": {"preset": "best", "epochs": 3}}
    changes = {"o*": {"epochs": 1, "folds": 2}, "*-minilm": {"epochs": 9}}
    mine, changed = (
        setup(raw, "sample_pos", "mine"),
        setup(raw, "sample_pos", "mine", settings=changes),
    )
    assert (mine.settings.lexical, mine.settings.epochs, mine.seeds, mine.folds) == (0.6, 3, 2, 5)
    assert (changed.settings.epochs, changed.folds) == (1, 2)


@pytest.mark.parametrize(
    ("model", "kinds"),
    [
        ("fast", "crf linear dialogue"),
        ("best", "frozen encoder stack"),
        ("xlmr", "encoder encoder pair"),
    ],
)
def test_one_name_serves_every_task(raw, model, kinds):
    corpora = "sample_pos", "sample_sentiment", "sample_nli"
    assert [setup(raw, corpus, model).settings.kind for corpus in corpora] == kinds.split()


def test_an_annotator_is_the_model_that_params_defines(raw):
    raw["models"]["best"] = {"epochs": 2}
    trial = {"pool": "sample_pool", "recipe": "improved"}
    annotator = setup(raw, "sample_pos", "crf", "selftrain", cell=trial).annotator
    assert (annotator.epochs, annotator.lexical, annotator.tagging_precision) == (2, 0.6, "float32")


def test_the_params_of_format_1_keep_their_meaning(root):
    old = YAML(typ="safe").load(root / "tests/stored/format1/params.yaml")
    for grid in old["profiles"].values():
        for cell, own in parse_params(old | {"grid": grid}).setups.items():
            entry = dict(old["models"][cell.model])
            assert entry.pop("folds", own.folds) == own.folds
            assert own.settings == type(own.settings)(**entry)


def test_all_faults_are_reported_together(raw):
    raw |= {"sede": 1, "switch_rule": "near"}
    raw["models"]["crf"] |= {"c1": -1, "folds": 9}
    raw["models"]["minilm"]["epoch"] = 3
    raw["models"] |= {"trees": {"kind": "trees"}, "xlrm": {"epochs": 1}}
    raw["recipes"]["paper"]["rounds"] = 0
    raw["grid"]["benchmark"] = {
        "corpus": ["enhi_tw_pos", "sample_nli", "nope"],
        "model": ["absent"],
    }
    raw["grid"]["entail"]["model"] = ["linear"]
    with pytest.raises(InputError) as caught:
        parse_params(raw)
    expected = [
        "sede: unknown key; did you mean seed?",
        "switch_rule: Input should be 'skip-neutral' or 'adjacent', not 'near'",
        "models.crf.c1: Input should be greater",
        "models.crf.folds: 9 is more than the 5",
        "models.minilm.epoch: unknown key; did you mean epochs?",
        "models.trees.kind: should be one of",
        "models.xlrm: unknown model xlrm; did you mean xlmr?",
        "recipes.paper.rounds:",
        "grid.benchmark: enhi_tw_pos is not under prepare",
        "grid.benchmark: sample_nli is nli data",
        "grid.benchmark: unknown corpus nope",
        "enhi_tw_pos-absent: unknown model absent",
        "models.linear: is a model for the task classify, not nli",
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


def test_settings_for_no_cell_are_refused(raw):
    with pytest.raises(InputError, match="sample_pso-crf fits no cell"):
        parse_params(raw | {"grid": raw["grid"] | {"settings": {"sample_pso-crf": {"c1": 1}}}})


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


@pytest.mark.parametrize(
    "models", [{"a": {"preset": "b"}, "b": {"preset": "a"}}, {"a": {"preset": ["xlmr"]}}]
)
def test_a_preset_that_leads_to_no_model_is_refused(raw, models):
    with pytest.raises(InputError, match=r"models\.a: unknown model"):
        parse_params(raw | {"models": models})


def test_an_entry_may_have_the_name_of_its_folder(raw):
    raw["models"]["tweets"] = {"source": "tweets"}
    assert setup(raw, "sample_pos", "tweets").settings.source == "tweets"
