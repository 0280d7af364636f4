"""Branches in an earlier release's layout, and workspaces whose params.yaml names code."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import cscore
from dashboard.workspace import find_results
from tests.dashboard.reading import fixed_and_broken, html, tables
from tests.stages import named_runs

RUN = "sample_pos-crf"


def cached(workspace, folder):
    """The name of a folder in DVC's cache, which has its files already."""
    files = sorted((workspace.path / folder).iterdir())
    rows = [{"md5": hashlib.md5(f.read_bytes()).hexdigest(), "relpath": f.name} for f in files]
    md5 = hashlib.md5(json.dumps(rows).encode()).hexdigest() + ".dir"
    path = workspace.path / ".dvc/cache/files/md5" / md5[:2] / md5[2:]
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(rows))
    return md5


def test_a_branch_with_the_earlier_layout_is_compared_down_to_its_tokens(visit, scratch, root):
    """It has `grid`, the stage `baseline`, and an output of its own for each corpus."""
    scratch.run("git", "checkout", "--quiet", "-b", "earlier", "hasty")
    score = YAML(typ="safe").load(scratch.path / "dvc.lock")["stages"][f"score_benchmark@{RUN}"]
    files = [file for file in score["deps"] + score["outs"] if "metrics/data" not in file["path"]]
    *deps, result, summary = json.loads(json.dumps(files).replace("benchmark", "baseline"))
    corpus = {
        "path": "data/identified/sample_pos",
        "md5": cached(scratch, "data/prepared/sample_pos"),
    }
    stage = {"deps": [*deps, corpus], "outs": [result, summary]}
    (scratch.path / "dvc.lock").write_text(json.dumps({"stages": {f"score_baseline@{RUN}": stage}}))
    shutil.copy(root / "tests/stored/format1/params.yaml", scratch.path)
    for old, run in (("baseline", RUN), ("single", "mood")):
        (scratch.path / "metrics" / old).mkdir()
        scratch.run("git", "mv", f"metrics/benchmark/{run}.json", f"metrics/{old}")
    scratch.commit()
    scratch.run("git", "checkout", "--quiet", "base")

    def compared(branch, result=f"benchmark/{RUN}"):
        return visit("compare", scratch.path, runs=[f"branch {branch}", "workspace"], result=result)

    earlier, same = compared("earlier"), compared("hasty")
    assert 'role="alert"' not in html(earlier)
    assert tables(earlier)["paired"][0]["verdict"] == "better"
    assert fixed_and_broken(earlier) == fixed_and_broken(same)
    [row] = [row for row in tables(earlier)["test"] if row["result"] == "Sample, POS: CRF"]
    assert "not run" not in row.values()
    assert tables(compared("earlier", "single/mood"))["paired"][0]["verdict"] == "better"


@pytest.fixture
def with_code(scratch, lookup_file):
    """A workspace with a result and a model of a user's kind. Importing it leaves a file."""

    def add(params):
        params["code"] = "mine.py"
        params["runs"]["benchmark"].update(named_runs("sample_pos-lookup"))

    lookup_file.write_text(lookup_file.read_text() + "open('imported', 'w').close()\n")
    scratch.run("git", "checkout", "--quiet", "-b", "coded")
    scratch.edit_params(add)
    scratch.reproduce("benchmark@sample_pos-lookup")
    (scratch.path / "imported").unlink()
    scratch.commit()
    return scratch


def test_no_visit_imports_code_and_its_results_are_shown_all_the_same(visit, with_code):
    def entry():
        found = find_results()
        assert not found.problems
        return next(entry for entry in found.entries if entry.result.model == "lookup")

    assert "--code" in html(visit("tag", with_code.path, pos="sample_pos-lookup", code="mine.py"))
    assert (entry().origin, entry().stale) == ("sample", None)
    with_code.edit_params(lambda params: params["models"].update(lookup={"unknown": "X"}))
    assert entry().stale.startswith("entry.unknown has changed")
    with_code.run("git", "checkout", "--", "params.yaml")
    Path("mine.py").write_text(Path("mine.py").read_text() + "EDITED = 1\n")
    assert entry().stale.startswith("mine.py has changed")

    with_code.run("git", "checkout", "--quiet", "--force", "base")
    with_code.run("git", "checkout", "coded", "--", "mine.py")
    app = visit("compare", with_code.path, runs=["branch coded", "workspace"])
    assert {"key": "code", "branch coded": '"mine.py"', "workspace": "unset"} in tables(app)[
        "params"
    ]
    assert not Path("imported").exists()

    cscore.load_code("mine.py")  # as `cscore dashboard --code mine.py` does
    page = html(visit("tag", with_code.path, pos="sample_pos-lookup"))
    assert Path("imported").exists() and 'class="pos' in page
