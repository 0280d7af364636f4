"""cscore init, dashboard and stage: the workbench, wherever cscore is installed."""

import re
import runpy
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from ruamel.yaml import YAML

from cscore.cli import options
from cscore.errors import InputError
from cscore.files import contents, read_text, replacing, write_text
from cscore.progress import say

_PACKAGE = Path(__file__).parents[1]
# A wheel holds these files inside the package; a checkout has them beside it.
HOME = _PACKAGE / "workbench" if (_PACKAGE / "workbench").is_dir() else _PACKAGE.parent
_COPIED = (
    "params.yaml",
    ".gitattributes",
    ".gitignore",
    ".dvcignore",
    ".dvc/config",
    ".dvc/.gitignore",
)
_COPIED_FOLDERS = ("data/sample", "metrics/reference", "metrics/reference_audit")
_VERSION_STAGE = """stages:
  version:
    cmd: cscore stage version
    always_changed: true
    outs:
      - cscore.version: {cache: false}

"""


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")]) -> None:
    """Make a workspace for experiments.

    In the new folder, run `dvc repro` and then `cscore dashboard`.
    """
    _require("dvc")
    if not shutil.which("git"):
        raise InputError("git is not installed, and DVC needs it. Install it.")
    if folder.exists() and (not folder.is_dir() or contents(folder)):
        raise InputError(f"{folder}: is not an empty folder. Name a new one.")
    if folder.resolve() == Path.cwd():
        raise InputError(f"{folder}: is the working folder. Name a new one.")
    with replacing(folder) as draft:
        for name in _COPIED_FOLDERS:
            shutil.copytree(HOME / name, draft / name)
        for name in (*_COPIED, "data/own/README.md", "metrics/published.yaml"):
            write_text(draft / name, read_text(HOME / name))
        _start_on_the_sample(draft / "params.yaml")
        write_text(draft / "dvc.yaml", _installed_stages(read_text(HOME / "dvc.yaml")))
        subprocess.run(["git", "init", "--quiet"], cwd=draft, check=True)
    say(f"Made {folder}. In it, run `dvc repro` and then `cscore dashboard`.")


def dashboard(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to serve on.")] = 8501,
    code: options.Code = None,
) -> None:
    """Show a workspace's results and models in the browser.

    Run it in the workspace's folder. It serves on 127.0.0.1 only.
    """
    _require("streamlit")
    _run("streamlit", "run", str(HOME / "dashboard/app.py"), f"--server.port={port}")


def stage(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A module of the pipeline.")],
    arguments: Annotated[list[str] | None, typer.Argument(metavar="ARGUMENT")] = None,
) -> None:
    """Run one step of the pipeline.

    A workspace's dvc.yaml calls this. You need it only to choose a profile.
    """
    _require("dvc")
    if not name.isidentifier() or not (HOME / f"pipeline/{name}.py").is_file():
        raise InputError(
            f"There is no stage {name!r}. Run stages with `dvc repro`, and choose a profile with "
            "`cscore stage profile NAME`."
        )
    _run(f"pipeline.{name}", *arguments or [])


def _start_on_the_sample(params: Path) -> None:
    """`make demo` may have put other runs into the params.yaml that was copied."""
    yaml = YAML()
    yaml.width = 200  # a run stays on its line
    document = yaml.load(params)
    document["runs"] = yaml.load(HOME / "pipeline/profiles.yaml")["sample"]
    yaml.dump(document, params)


def _installed_stages(stages: str) -> str:
    """Stages run through the command, and all rerun after an upgrade."""
    stages = re.sub(r"(?m)^( +- )metrics/plans/", r"\1cscore.version\n\g<0>", stages)
    return stages.replace("python -m pipeline.", "cscore stage ").replace(
        "stages:\n", _VERSION_STAGE
    )


def _run(module: str, *arguments: str) -> None:
    sys.path.insert(0, str(HOME))
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")


def _require(module: str) -> None:
    if not find_spec(module):
        raise ModuleNotFoundError(name=module)
