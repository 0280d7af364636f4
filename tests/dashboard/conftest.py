import pytest

CELL = "score_benchmark@sample_pos-crf"


@pytest.fixture(scope="session")
def branched(reproduced, tmp_path_factory):
    """On the branch `base`, beside a branch and an experiment that each weaken the CRF."""
    workspace = type(reproduced)(tmp_path_factory.mktemp("branched"), like=reproduced)
    workspace.run("git", "checkout", "--quiet", "-b", "hasty")
    workspace.run("git", "branch", "base")
    workspace.edit_params(lambda params: params["models"]["crf"].update(iterations=4))
    workspace.run("dvc", "repro", CELL)
    workspace.commit()
    workspace.run("git", "checkout", "--quiet", "base")
    workspace.run("dvc", "checkout", "--force")
    workspace.run("dvc", "exp", "run", "--temp", "-n", "blunt", "-S", "+models.crf.c2=30", CELL)
    return workspace
