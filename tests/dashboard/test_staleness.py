"""Which results are marked stale in a fresh clone, as its own copy of the code finds them."""

import json
import shutil
import sys
from copy import copy

import pytest
from ruamel.yaml import YAML

OF_THE_CRF = {"sample_lid-crf", "mine-crf", "sample_pos-crf", "across", "trial"}
ASK = """import json
from dashboard.workspace import find_results
found = find_results()
assert len(found.entries) == 8 and not found.problems
print(json.dumps({entry.path.stem: entry.stale for entry in found.entries if entry.stale}))"""


@pytest.fixture
def clone(reproduced, root, tmp_path):
    reproduced.run("git", "clone", "--quiet", ".", str(tmp_path))
    shutil.copytree(root / "dashboard", tmp_path / "dashboard")
    workspace = copy(reproduced)
    workspace.path = tmp_path
    return workspace


def stale(workspace):
    return json.loads(workspace.run(sys.executable, "-c", ASK))


def add_code(workspace, *names):
    for name in names:
        path = workspace.path / name
        path.write_text(path.read_text() + "EDITED = 1\n")


def test_a_fresh_clone_stays_current_when_the_card_or_a_page_is_edited(clone):
    add_code(clone, "cscore/models/card.py", "dashboard/views/overview.py")
    assert stale(clone) == {}


def test_a_setting_marks_the_cells_that_use_it_also_once_the_plans_are_written(clone):
    clone.edit_params(lambda params: params["models"]["crf"].update(c1=0.7))
    marked = stale(clone)
    assert marked.keys() == OF_THE_CRF
    assert marked["sample_pos-crf"] == "model.c1 has changed since benchmark@sample_pos-crf ran"
    clone.run(sys.executable, "-m", "pipeline.check")
    assert stale(clone).keys() == OF_THE_CRF


def test_a_preset_marks_the_cells_that_use_it(clone):
    path = clone.path / "cscore/models/presets.yaml"
    presets = YAML().load(path)
    presets["classify"]["linear"] = {"kind": "linear", "c": 7}
    YAML().dump(presets, path)
    assert stale(clone) == {"mood": "model.c has changed since benchmark@mood ran"}


def test_a_models_code_marks_the_cells_that_use_it(clone):
    add_code(clone, "cscore/models/encoder/__init__.py")
    reason = "the code has changed since benchmark@sample_pos-tiny ran"
    assert stale(clone) == {"sample_pos-tiny": reason}


def test_the_crfs_code_also_marks_the_cells_whose_language_ids_it_predicts(clone):
    add_code(clone, "cscore/models/crf.py")
    marked = stale(clone)
    # An encoder may hold a CRF.
    assert marked.keys() == OF_THE_CRF | {"mood", "sample_pos-tiny"}
    assert marked["mood"] == "the code has changed since sample_sentiment was prepared"


def test_a_users_file_marks_the_cells_of_its_corpus(clone):
    with (clone.path / "data/own/test.csv").open("a") as file:
        file.write("\n")
    reason = "data/own/test.csv has changed since mine was prepared"
    assert stale(clone) == {"mine-crf": reason, "across": reason}


def test_a_corpus_that_was_prepared_again_marks_the_runs_that_have_not_followed(clone):
    path = clone.path / "data/own/train.csv"
    path.write_text(path.read_text().replace("NOUN", "VERB", 1))
    clone.run(sys.executable, "-m", "pipeline.prepare")
    assert stale(clone) == dict.fromkeys(["mine-crf", "across"], "its data has changed")
