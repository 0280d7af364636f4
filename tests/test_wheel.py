"""The wheel, installed outside the checkout, makes a workspace that runs on the sample."""

import os
import site
import subprocess
import sys
import venv

from ruamel.yaml import YAML

from cscore import read_result
from cscore.data.prepared import read_corpus


def test_the_wheel_holds_all_that_it_needs(root, tiny_encoder, tmp_path):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "GIT_"))}
    environment["PATH"] = f"{tmp_path / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"

    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, env=environment, text=True, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=root)
    venv.create(tmp_path / "venv", symlinks=True)
    python, [wheel] = tmp_path / "venv/bin/python", tmp_path.glob("*.whl")
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel
    )
    # The dependencies are borrowed. A folder named in a .pth file does not bring its own .pth
    # files, so the checkout's editable install stays out of sight.
    [packages] = (tmp_path / "venv/lib").glob("*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    assert run(python, "-c", "import cscore; print(cscore.__file__)").startswith(str(packages))

    run("cscore", "init", "lab")
    lab, dvc = tmp_path / "lab", (python, "-m", "dvc")
    run("cscore", "stage", "profile", "sample", cwd=lab)  # `make demo` may have changed the grid
    params = YAML().load(lab / "params.yaml")
    params["models"]["crf"].update(folds=1, iterations=10)
    params["models"]["minilm"].update(source=tiny_encoder, epochs=1)
    params["grid"].update(
        prepare=["sample_pos", "sample_pool", "sample_nli"], baseline=[], single={}
    )
    params["grid"]["benchmark"]["model"] = ["minilm"]
    params["grid"]["entail"]["model"] = ["dialogue"]
    YAML().dump(params, lab / "params.yaml")
    run(*dvc, "repro", cwd=lab)
    first_fold = read_corpus(lab / "data/prepared/sample_pos").tested(1)
    tokens = sum(len(sentence.tokens) for sentence in first_fold)
    sizes = {"benchmark/sample_pos-minilm": tokens, "selftrain/sample_pos_crf": tokens}
    for cell, size in (sizes | {"entail/sample_nli-dialogue": 192}).items():
        assert read_result(lab / f"metrics/{cell}.json").scores["overall"]["n"] == size
    assert not list(lab.rglob("*.py"))
    assert all((lab / "data/sample" / path.name).exists() for path in root.glob("data/sample/*"))
    assert "prepare@" not in run(*dvc, "status", cwd=lab)
    (packages / "cscore/upgraded.py").write_text("")
    run(*dvc, "repro", "version", cwd=lab)
    assert "benchmark@sample_pos-minilm" in run(*dvc, "status", cwd=lab)
