"""A change to code that a stage computes with must rerun that stage."""

from pathlib import Path

import grimp
import pytest
from ruamel.yaml import YAML

STAGES = YAML(typ="safe").load(Path(__file__).parents[2] / "dvc.yaml")["stages"]
# Messages, validation and paths, which change no output.
EXEMPT = {"cscore.errors", "cscore.progress", "cscore.settings"} | {
    f"pipeline.{name}" for name in ("params", "grid", "layout", "stage")
}


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("cscore", "pipeline", cache_dir=None)


def definition(name):
    return STAGES[name].get("do", STAGES[name])


@pytest.mark.parametrize("name", sorted(set(STAGES) - {"check"}))
def test_a_stage_depends_on_all_that_it_imports(graph, name):
    module = definition(name)["cmd"].split()[2]
    used, waiting = set(), [module]
    while waiting:
        if (current := waiting.pop()) not in used | EXEMPT:
            used.add(current)
            waiting += graph.find_modules_directly_imported_by(current)
    deps = [dep.removesuffix(".py").replace("/", ".") + "." for dep in definition(name)["deps"]]
    assert {m for m in used if not f"{m}.".startswith(tuple(deps))} == set()


@pytest.mark.parametrize("name", ["baseline", "benchmark", "transfer", "selftrain", "entail"])
def test_a_new_analysis_retrains_nothing(name):
    analyses = {"cscore", "cscore/scoring", "cscore/results", "cscore/inspection"}
    assert analyses.isdisjoint(definition(name)["deps"])
