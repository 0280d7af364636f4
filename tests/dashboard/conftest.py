import pytest
from streamlit.testing.v1 import AppTest

from tests.stages import named_runs

CRF = "benchmark@sample_pos-crf"


@pytest.fixture(scope="session")
def branched(reproduced, built_once):
    """On the branch `base`, beside a branch and two experiments that each weaken the CRF.

    The branch `hasty` weakens the classifier too. All have a run for entities.
    """

    def build(path):
        workspace, entities = type(reproduced)(path, like=reproduced), named_runs("sample_ner-crf")
        workspace.edit_params(lambda params: params["runs"]["benchmark"].update(entities))
        workspace.reproduce("benchmark@sample_ner-crf")
        workspace.commit()
        workspace.run("git", "checkout", "--quiet", "-b", "hasty")
        workspace.run("git", "branch", "base")
        workspace.edit_params(lambda params: params["models"]["crf"].update(iterations=4))
        workspace.edit_params(lambda params: params["models"].update(linear={"c": 0.001}))
        workspace.reproduce(CRF, "benchmark@mood")
        workspace.commit()
        workspace.run("git", "checkout", "--quiet", "base")
        workspace.run("dvc", "checkout", "--force")
        experiment = "dvc", "exp", "run", "--temp", "-n", "blunt", "-S", "+models.crf.c2=30"
        workspace.run(*experiment, f"score_{CRF}", LOKY_MAX_CPU_COUNT="1")
        # Running an experiment is slow, so the second is the branch's commit under DVC's name.
        base = workspace.run("git", "rev-parse", "base").strip()
        workspace.run("git", "update-ref", f"refs/exps/{base[:2]}/{base[2:]}/hurried", "hasty")
        return workspace

    return built_once("branched", build)


@pytest.fixture
def visit(root, monkeypatch):
    def open_page(name, workspace, **address):
        monkeypatch.chdir(workspace)
        app = AppTest.from_file(root / "dashboard/app.py", default_timeout=120)
        if "_" in name:  # AppTest learns of an address that is not the file's name only by running
            app.run()
        app.switch_page(f"views/{name}.py")
        app.query_params.update(address)
        app.run()
        assert not app.exception
        return app

    return open_page


@pytest.fixture
def scratch(branched, tmp_path):
    return type(branched)(tmp_path, like=branched)
