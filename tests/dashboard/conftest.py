import pytest
from streamlit.testing.v1 import AppTest

CELL = "score_benchmark@sample_pos-crf"


@pytest.fixture(scope="session")
def branched(reproduced, tmp_path_factory):
    """On the branch `base`, beside a branch and an experiment that each weaken the CRF.

    The branch weakens the classifier too.
    """
    workspace = type(reproduced)(tmp_path_factory.mktemp("branched"), like=reproduced)
    workspace.run("git", "checkout", "--quiet", "-b", "hasty")
    workspace.run("git", "branch", "base")
    workspace.edit_params(lambda params: params["models"]["crf"].update(iterations=4))
    workspace.edit_params(lambda params: params["models"].update(linear={"c": 0.001}))
    workspace.run("dvc", "repro", CELL, "score_single@mood")
    workspace.commit()
    workspace.run("git", "checkout", "--quiet", "base")
    workspace.run("dvc", "checkout", "--force")
    workspace.run("dvc", "exp", "run", "--temp", "-n", "blunt", "-S", "+models.crf.c2=30", CELL)
    return workspace


@pytest.fixture
def visit(root, monkeypatch):
    def open_page(name, workspace, **address):
        monkeypatch.chdir(workspace)
        app = AppTest.from_file(root / "dashboard/app.py", default_timeout=60).run()
        app.switch_page(f"views/{name}.py")
        app.query_params.update(address)
        app.run()
        assert not app.exception
        return app

    return open_page


@pytest.fixture
def scratch(branched, tmp_path):
    return type(branched)(tmp_path, like=branched)
