import pytest
from streamlit.testing.v1 import AppTest

CELL = "score_benchmark@sample_pos-crf"


def add_entities(params):
    for key in ("prepare", "baseline"):
        params["grid"][key].append("sample_ner")


@pytest.fixture(scope="session")
def branched(reproduced, tmp_path_factory):
    """On the branch `base`, beside a branch and two experiments that each weaken the CRF.

    The branch weakens the classifier too. All have a cell for entities.
    """
    workspace = type(reproduced)(tmp_path_factory.mktemp("branched"), like=reproduced)
    workspace.edit_params(add_entities)
    workspace.run("dvc", "repro", "score_baseline@sample_ner-crf")
    workspace.commit()
    workspace.run("git", "checkout", "--quiet", "-b", "hasty")
    workspace.run("git", "branch", "base")
    workspace.edit_params(lambda params: params["models"]["crf"].update(iterations=4))
    workspace.edit_params(lambda params: params["models"].update(linear={"c": 0.001}))
    workspace.run("dvc", "repro", CELL, "score_single@mood")
    workspace.commit()
    workspace.run("git", "checkout", "--quiet", "base")
    workspace.run("dvc", "checkout", "--force")
    for name, c2 in (("blunt", 30), ("mild", 3)):
        workspace.run("dvc", "exp", "run", "--temp", "-n", name, "-S", f"+models.crf.c2={c2}", CELL)
    return workspace


@pytest.fixture
def visit(root, monkeypatch):
    def open_page(name, workspace, **address):
        monkeypatch.chdir(workspace)
        app = AppTest.from_file(root / "dashboard/app.py", default_timeout=60).run()
        app.switch_page(f"views/{name}.py")
        app.query_params.clear()
        app.query_params.update(address)
        app.run()
        assert not app.exception
        return app

    return open_page


@pytest.fixture
def scratch(branched, tmp_path):
    return type(branched)(tmp_path, like=branched)
