import shutil

import pytest

from cscore import InputError, read_result
from cscore.catalogue.download import Downloads
from cscore.files import parse_yaml, read_yaml
from pipeline import layout, profile
from pipeline.params import parse_params
from pipeline.stage import load_params
from tests.stages import named_runs

PROFILES = read_yaml(profile.READY_PROFILES)


def test_every_profile_is_valid(raw):
    for runs in PROFILES.values():
        assert parse_params(raw | {"runs": runs}).experiments


def test_each_reference_result_has_the_path_and_settings_of_a_profiles_run(raw, root):
    experiments = {}
    for name, runs in PROFILES.items():
        if name not in ("quick", "paper"):
            experiments |= parse_params(raw | {"runs": runs}).experiments
    for path in (root / "metrics/reference").rglob("*.json"):
        result, asked = read_result(path), experiments[path.parent.name, path.stem]
        chosen, stored = map(unresolved, (asked.settings.model_dump(), result.settings))
        assert chosen == {key: stored.get(key, chosen[key]) for key in chosen}, path.name
        assert min(asked.folds, result.protocol["folds"]) == result.protocol["folds_run"], path.name


def unresolved(settings):
    """Without what training resolves, in a teacher's settings too."""
    resolved = {"precision", "revision", "translator_revision", "prompt", "layers", "respell"}
    resolved |= {"c"} if settings["kind"] == "linear" else set()
    kept = {key: value for key, value in settings.items() if key not in resolved}
    return kept | ({"teacher": unresolved(kept["teacher"])} if "teacher" in kept else {})


def experiment(raw, corpus, model, stage="benchmark", **more):
    stage = "entail" if corpus == "sample_nli" else stage
    runs = {stage: {"run": {"corpus": corpus, "model": model} | more}}
    return parse_params(raw | {"runs": runs}).experiments[stage, "run"]


def test_an_entry_changes_its_preset_and_a_run_changes_the_entry(raw):
    raw["models"] |= {"best": {"seeds": 2}, "mine": {"preset": "best", "epochs": 3}}
    mine = experiment(raw, "sample_pos", "mine")
    changed = experiment(raw, "sample_pos", "mine", folds=2, settings={"epochs": 1})
    assert (mine.settings.lexical, mine.settings.epochs, mine.seeds, mine.folds) == (0.6, 3, 2, 5)
    assert (changed.settings.epochs, changed.folds, changed.seeds) == (1, 2, 2)


@pytest.mark.parametrize(
    ("model", "kinds"),
    [
        ("fast", "crf linear dialogue"),
        ("best", "frozen frozen stack"),
        ("xlmr", "encoder encoder pair"),
    ],
)
def test_one_name_serves_every_task(raw, model, kinds):
    corpora = "sample_pos", "sample_sentiment", "sample_nli"
    assert [experiment(raw, corpus, model).settings.kind for corpus in corpora] == kinds.split()


def test_an_annotator_is_the_model_that_params_defines(raw):
    raw["models"]["best"] = {"epochs": 2}
    trial = {"pool": "sample_pool", "recipe": "improved"}
    annotator = experiment(raw, "sample_pos", "crf", "selftrain", **trial).annotator
    assert (annotator.epochs, annotator.lexical, annotator.tagging_precision) == (2, 0.6, "float32")


def test_the_corpora_to_prepare_are_those_that_the_runs_name(raw):
    trial = {"corpus": "sample_ner", "model": "crf", "pool": "sample_pool", "recipe": "small"}
    move = {"corpus": "sample_pos", "model": "crf", "train": "enhi_tw_pos"}
    runs = {"transfer": {"move": move}, "selftrain": {"trial": trial}, "audit": ["sample_nli"]}
    wanted = ["sample_pos", "enhi_tw_pos", "sample_ner", "sample_pool", "sample_nli"]
    assert parse_params(raw | {"runs": runs}).corpora == wanted


def test_the_params_of_format_1_work_after_the_step_that_their_message_gives(root):
    old = read_yaml(root / "tests/stored/format1/params.yaml")
    with pytest.raises(InputError, match="Replace `grid` with `runs`") as caught:
        parse_params(old)
    example = "\n".join(line for line in str(caught.value).splitlines() if line.startswith(" " * 5))
    del old["grid"], old["profiles"]
    params = parse_params(old | parse_yaml(example, "the message"))
    assert [stage for stage, _ in params.runs] == list(layout.TRAINING_STAGES)
    assert params.experiments["entail", "sample_nli-dialogue"].folds == 8


def test_all_faults_are_reported_together(raw):
    raw |= {"sede": 1, "switch_rule": "near"}
    raw["models"]["crf"] |= {"c1": -1, "folds": 9}
    raw["models"]["minilm"]["epoch"] = 3
    raw["models"] |= {"trees": {"kind": "trees"}, "xlrm": {"epochs": 1}}
    raw["recipes"]["paper"]["rounds"] = 0
    raw["runs"]["benchmark"] |= named_runs("sample_nli-crf", "nope-crf", "enhi_tw_pos-absent") | {
        "sample_pos-xlmr": {"corpus": "sample_pos", "model": "crf"},
        "short": {"corpus": "sample_pos", "model": "xlmr", "epochs": 1},
        "nowhere": {"model": "crf"},
    }
    raw["runs"]["entail"] = named_runs("sample_nli-linear")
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
        "runs.benchmark.sample_nli-crf: sample_nli is nli data",
        "runs.benchmark.nope-crf: unknown corpus nope",
        "runs.benchmark.sample_pos-xlmr: call it sample_pos-crf",
        "runs.benchmark.short.epochs: unknown key; the keys are",
        "runs.benchmark.nowhere.corpus: is missing",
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


@pytest.mark.parametrize(
    ("stage", "run", "right"),
    [("benchmark", "sample_nli-dialogue", "entail"), ("entail", "sample_pos-crf", "benchmark")],
)
def test_a_run_under_the_wrong_stage_is_told_the_right_one(raw, stage, run, right):
    with pytest.raises(InputError, match=f"put it under {right}"):
        parse_params(raw | {"runs": {stage: named_runs(run)}})


def test_transfer_needs_one_task(raw):
    raw["runs"]["transfer"] = {"x": {"train": "sample_ner", "corpus": "sample_pos", "model": "crf"}}
    with pytest.raises(InputError, match="sample_ner is ner data, not pos"):
        parse_params(raw)


@pytest.mark.parametrize("broken", [None, [], {"runs": 3, "models": {"crf": None}}])
def test_a_file_of_another_shape_is_a_message(broken):
    with pytest.raises(InputError, match=r"invalid params\.yaml"):
        parse_params(broken)


@pytest.fixture
def choose(root, tmp_path, monkeypatch):
    shutil.copy(root / "params.yaml", tmp_path)
    monkeypatch.chdir(tmp_path)
    profile.main("sample")

    def with_corpora(reachable):
        monkeypatch.setattr(Downloads, "can_reach", lambda *_: reachable)
        profile.main()
        return read_yaml(layout.PARAMS)["runs"]

    return with_corpora


def test_the_profile_follows_what_can_be_reached_and_changes_only_the_runs(
    choose, tmp_path, capsys
):
    before = (tmp_path / "params.yaml").read_text()
    assert choose(True) == PROFILES["quick"]
    capsys.readouterr()
    assert choose(False) == PROFILES["sample"]
    [line] = capsys.readouterr().err.splitlines()
    assert "cannot be reached" in line
    assert (tmp_path / "params.yaml").read_text() == before


def edit_the_encoders_run(addition):
    text = layout.PARAMS.read_text().replace("model: minilm}", f"model: minilm, {addition}")
    layout.PARAMS.write_text(text)


def test_edited_runs_are_left_alone(choose):
    edit_the_encoders_run("folds: 2}")
    assert choose(True)["benchmark"]["sample_pos-minilm"]["folds"] == 2


def test_choosing_a_profile_saves_each_edit_of_the_runs_once(choose, capsys):
    for addition, saved in (("folds: 2}  # my note", "`mine`"), ("folds: 3}", "`mine_2`")):
        edit_the_encoders_run(addition)
        profile.main("sample")
        assert saved in capsys.readouterr().err
    for name, folds in (("mine", 2), ("mine_2", 3), ("sample", None)):
        profile.main(name)
        assert load_params().runs["benchmark", "sample_pos-minilm"].folds == folds
    assert list(read_yaml(layout.OWN_PROFILES)) == ["mine", "mine_2"]
    assert "# my note" in layout.OWN_PROFILES.read_text()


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
    assert experiment(raw, "sample_pos", "tweets").settings.source == "tweets"


def test_a_ready_model_can_be_run_and_changed_under_its_name(raw):
    raw["runs"] = {"benchmark": {"sample_ner-hi-en": {"corpus": "sample_ner", "model": "hi-en"}}}
    raw["models"]["hi-en"] = {"folds": 2}
    [experiment] = parse_params(raw).experiments.values()
    assert (experiment.settings.start, experiment.folds) == ("hi-en", 2)


def test_an_unknown_annotator_is_listed_with_the_other_faults(raw):
    raw["recipes"]["small"] = {"annotator": "crff"}
    raw["models"]["linear"] = {"d": 1}
    with pytest.raises(InputError) as refusal:
        parse_params(raw)
    assert "recipes.small.annotator: There is no model called 'crff'" in str(refusal.value)
    assert "models.linear.d" in str(refusal.value)
