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
    """Make a git and DVC workspace in which `dvc repro` and `cscore dashboard` work."""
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
        write_text(draft / "dvc.yaml", _installed_stages(read_text(HOME / "dvc.yaml")))
        subprocess.run(["git", "init", "--quiet"], cwd=draft, check=True)
    say(f"Made {folder}. In it, run `dvc repro` and then `cscore dashboard`.")


def dashboard(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8501, code: options.Code = None
) -> None:
    """Serve the working folder's results and models, on 127.0.0.1 only."""
    _require("streamlit")
    _run("streamlit", "run", str(HOME / "dashboard/app.py"), f"--server.port={port}")


def stage(name: str, arguments: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Run a module of the pipeline, as a workspace's dvc.yaml does."""
    _require("dvc")
    if not name.isidentifier() or not (HOME / f"pipeline/{name}.py").is_file():
        raise InputError(f"There is no stage {name!r}. See docs/pipeline.md.")
    _run(f"pipeline.{name}", *arguments or [])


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
