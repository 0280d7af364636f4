"""A change reruns the stages that use it, and no other. These run `check` in a copy."""

import json
import shutil

import pytest

from cscore import write_records

TRAINING = ("benchmark", "selftrain", "entail")
CRFS = {"sample_ner-crf", "sample_lid-crf", "sample_pos-crf", "sample_pos_crf"}
DIALOGUES = {"sample_nli-dialogue", "sample_nli-dialogue_speakers"}
ENCODER, LINEAR = "sample_pos-minilm", "sample_sentiment-linear"
READY, STACK = "sample_ner-hi-en", "sample_nli-stack"


def plans(workspace):
    workspace.run("python", "-m", "pipeline.check")
    files = (workspace.path / "metrics/plans").rglob("*.json")
    found = {(path.parent.name, path.stem): json.loads(path.read_text()) for path in files}
    corpora = found.pop(("plans", "prepare"))["corpora"]
    return found | {("prepare", name): plan for name, plan in corpora.items()}


@pytest.fixture(scope="module")
def planned(new_workspace, tiny_encoder, sentences):
    def local(params):
        params["models"]["minilm"]["source"] = "encoder"
        params["corpora"] = {"mine": {"task": "pos", "path": "data/own/mine.jsonl"}}
        params["runs"]["audit"] = ["mine"]
        params["runs"]["benchmark"][READY] = {"corpus": "sample_ner", "model": "hi-en"}
        params["runs"]["entail"][STACK] = {"corpus": "sample_nli", "model": "stack"}
        params["models"]["stack"] = {"kind": "stack", "source": "encoder_of_pairs"}

    workspace = new_workspace()
    shutil.copytree(tiny_encoder, workspace.path / "encoder")
    shutil.copytree(tiny_encoder, workspace.path / "encoder_of_pairs")
    write_records(workspace.path / "data/own/mine.jsonl", sentences[:20])
    workspace.edit_params(local)
    return workspace, plans(workspace)


@pytest.fixture
def changed_by(planned):
    """The plans that differ once each text is added to its file."""
    workspace, before = planned

    def changed(additions):
        paths = {workspace.path / name: text for name, text in additions.items()}
        kept = {path: path.read_bytes() if path.exists() else None for path in paths}
        for path, text in paths.items():
            path.write_bytes((kept[path] or b"") + text.encode())
        after = plans(workspace)
        for path, content in kept.items():
            path.unlink() if content is None else path.write_bytes(content)
        return {key for key in before if before[key] != after[key]}

    return changed


def trained(keys):
    return {name for stage, name in keys if stage in TRAINING}


CODE = "\nADDED = 1\n"


def test_what_no_stage_computes_with_reruns_nothing(changed_by):
    modules = "models/card", "models/encoder/export", "models/encoder/exported", "cli/tag"
    additions = {f"cscore/{name}.py": CODE for name in (*modules, "catalogue/entries")}
    additions |= {"cscore/models/crf.py": "\n# A comment.\n", "data/own/other.csv": "a,b\n"}
    assert changed_by(additions | {"encoder/README.md": "A card."}) == set()


def test_a_reader_or_an_analysis_retrains_no_model_of_prepared_data(changed_by):
    modules = "evaluation/tag_analyses", "evaluation/intervals", "results/report", "data/reading"
    changed = changed_by({f"cscore/{name}.py": CODE for name in modules})
    assert {("score_benchmark", "sample_ner-crf"), ("prepare", "mine")} <= changed
    assert trained(changed) == {STACK}  # it reads a corpus itself, to learn which words are Hindi


@pytest.mark.parametrize(
    ("file", "cells"),
    [
        ("cscore/models/crf.py", {*CRFS, ENCODER, READY, STACK}),
        ("cscore/models/neural/training.py", {ENCODER}),
        ("cscore/models/entailment/features.py", {*DIALOGUES, STACK}),
        ("cscore/experiments/self_training.py", {"sample_pos_crf"}),
        ("cscore/experiments/folds.py", {*CRFS, *DIALOGUES, ENCODER, LINEAR, READY, STACK}),
        ("cscore/ready/shipped/hi-en/student.safetensors", {READY}),
        ("cscore/ready/shipped/transliteration/hi.json.gz", {STACK}),
        ("encoder/config.json", {ENCODER}),
    ],
)
def test_code_or_a_source_retrains_the_cells_that_use_it(changed_by, file, cells):
    assert trained(changed_by({file: CODE})) == cells


def test_new_letter_models_prepare_a_corpus_again_if_they_give_its_language_ids(changed_by):
    changed = changed_by({"cscore/ready/shipped/letters/hi.json.xz": "\0"})
    assert {name for stage, name in changed if stage == "prepare"} == {"sample_sentiment"}


def test_a_plan_names_no_folder_of_this_machine(planned):
    workspace, found = planned
    assert str(workspace.path) not in str(found)


def test_an_own_file_reruns_its_own_corpus(changed_by):
    assert changed_by({"data/own/mine.jsonl": "\n"}) == {("prepare", "mine")}
