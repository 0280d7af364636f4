"""The wheel, installed outside the checkout, makes a workspace that runs on the sample."""

import json
import os
import site
import subprocess
import sys
import venv
from importlib.metadata import Distribution, distribution

import pyarrow
import pytest
from packaging.requirements import Requirement
from pyarrow import parquet
from ruamel.yaml import YAML

from cscore import read_result
from cscore.data.prepared import read_corpus

NO_NETWORK = """
import sys
def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("It used the network.")
sys.addaudithook(refuse)
"""


@pytest.fixture
def run(tmp_path):
    left_out = "PYTHON", "GIT_", "CSCORE_MIRROR"
    environment = {k: v for k, v in os.environ.items() if not k.startswith(left_out)}
    environment["PATH"] = f"{tmp_path / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"

    def call(*command, cwd=tmp_path, status=0):
        done = subprocess.run(command, cwd=cwd, env=environment, text=True, capture_output=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout

    return call


@pytest.fixture
def packages(root, run, tmp_path):
    """The folder of packages of a new environment, with the wheel and nothing else in it."""
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=root)
    venv.create(tmp_path / "venv", symlinks=True)
    python, [wheel] = tmp_path / "venv/bin/python", tmp_path.glob("*.whl")
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel
    )
    return next((tmp_path / "venv/lib").glob("*/site-packages"))


def required(requirements, extras=("",)):
    """The installed distributions that these requirements lead to, by name."""
    found = {}
    for requirement in map(Requirement, requirements or ()):
        if not requirement.marker or any(requirement.marker.evaluate({"extra": e}) for e in extras):
            package = distribution(requirement.name)
            found |= {package.name: package} | required(package.requires, ["", *requirement.extras])
    return found


def test_a_plain_install_is_light_and_tags_trains_and_scores(root, run, packages, tmp_path):
    """It gets links to the packages that the wheel asks for, so that no download is needed."""
    wheel = Distribution.at(next(packages.glob("cscore-*.dist-info")))
    needed = required(wheel.requires)
    assert not needed.keys() & {"torch", "transformers", "onnx", "openai", "datasets", "pandas"}
    files = [file for package in needed.values() for file in package.files if file.parts[0] != ".."]
    paths = [file.locate() for file in (*files, *wheel.files, *distribution("pip").files)]
    assert sum(path.stat().st_size for path in paths if path.exists()) < 750e6
    for name, file in {file.parts[0]: file for file in files}.items():
        (packages / name).symlink_to(file.dist.locate_file(name))
    (packages / "sitecustomize.py").write_text(NO_NETWORK)
    assert "network" in run("python", "-c", "import socket; socket.getaddrinfo(None, 0)", status=1)

    for model, text, language, name in (
        ("hi-en", "Neha kal Pune ja rahi hai for the meeting", "hi", ["Pune"]),
        ("es-en", "Mañana voy a Madrid con mi hermana for the meeting", "es", ["Madrid"]),
        ("auto", "Yarın sabah erkenden okula gidiyorum for the meeting", "tr", []),
    ):
        (tmp_path / "text.txt").write_text(text, encoding="utf-8")
        tagged = json.loads(run("cscore", "tag", model, "text.txt"))
        assert (tagged["lang"][1], tagged["lang"][-2]) == (language, "en")
        assert set(name) <= {entity["text"] for entity in tagged.get("entities", ())}
    (tmp_path / "text.txt").write_text("kal meeting hai\n")
    native = run("cscore", "transliterate", "hi-en", "text.txt", "--to", "native")
    assert native == "कल meeting है\n"

    corpus, posts = root / "data/sample/tagged.conll", root / "data/sample/posts.csv"
    run("cscore", "train", corpus, "--task", "pos", "--model", "crf", "--out", "model")
    run("cscore", "tag", "model", corpus, "--out", "tagged.parquet")
    scores = json.loads(run("cscore", "score", corpus, "tagged.parquet", "--task", "pos", "--json"))
    assert scores["overall"]["accuracy"] > 0.95
    times = pyarrow.table({"text": ["kal"], "at": pyarrow.array([1], pyarrow.timestamp("ns"))})
    parquet.write_table(times, tmp_path / "times.parquet")
    assert "Install pandas" in run("cscore", "tag", "model", "times.parquet", status=2)
    run("cscore", "tag", "tr-de", posts, "--out", "tagged.xlsx")
    run("cscore", "train", posts, "--task", "classify", "--out", "classifier")
    for extra, command in {
        "encoders": ["tag", root / "tests/stored/format1/encoder", posts],
        "hub": ["inspect", "hf:."],
        "workbench": ["init", "lab"],
    }.items():
        assert f"pip install '.[{extra}]'" in run("cscore", *command, status=2)


def test_the_wheel_holds_all_that_it_needs(root, tiny_encoder, run, packages, tmp_path):
    # The dependencies are borrowed. A folder named in a .pth file does not bring its own .pth
    # files, so the checkout's editable install stays out of sight.
    python = tmp_path / "venv/bin/python"
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    assert run(python, "-c", "import cscore; print(cscore.__file__)").startswith(str(packages))

    run("cscore", "stage", "profile", "quick", cwd=packages / "cscore/workbench")  # as `make demo`
    run("cscore", "init", "lab")
    lab, dvc = tmp_path / "lab", (python, "-m", "dvc")
    params = YAML().load(lab / "params.yaml")
    assert params["runs"] == YAML().load(root / "pipeline/profiles.yaml")["sample"]
    params["models"]["crf"].update(folds=1, iterations=10)
    params["models"]["minilm"].update(source=tiny_encoder, epochs=1)
    params["runs"]["benchmark"] = {"sample_pos-minilm": {"corpus": "sample_pos", "model": "minilm"}}
    del params["runs"]["entail"]["sample_nli-dialogue_speakers"]
    YAML().dump(params, lab / "params.yaml")
    run(*dvc, "repro", cwd=lab)
    first_fold = read_corpus(lab / "data/prepared/sample_pos").tested(1)
    tokens = sum(len(sentence.tokens) for sentence in first_fold)
    sizes = {"benchmark/sample_pos-minilm": tokens, "selftrain/sample_pos_crf": tokens}
    for cell, size in (sizes | {"entail/sample_nli-dialogue": 192}).items():
        assert read_result(lab / f"metrics/{cell}.json").scores["overall"]["n"] == size
    assert not list(lab.rglob("*.py"))
    assert all((lab / "data/sample" / path.name).exists() for path in root.glob("data/sample/*"))
    assert "prepare:" not in run(*dvc, "status", cwd=lab)
    (packages / "cscore/upgraded.py").write_text("")
    run(*dvc, "repro", "version", cwd=lab)
    assert "benchmark@sample_pos-minilm" in run(*dvc, "status", cwd=lab)
