"""The folder that holds a trained model: its files and a versioned manifest. No pickle."""

from pathlib import Path
from typing import Any, Protocol

from pydantic import BaseModel

from cscore.errors import InputError
from cscore.files import read_versioned, replacing, write_json
from cscore.fingerprints import sha256_of
from cscore.model_card import CARD, model_card
from cscore.settings import Settings, validated

FORMAT = 1
MANIFEST = "cscore.json"


class Storable(Protocol):
    @property
    def task(self) -> str: ...

    @property
    def settings(self) -> Settings: ...

    def write(self, folder: Path) -> None:
        """Put the model's own files into an empty folder."""


class Manifest(BaseModel):
    format: int = FORMAT
    task: str
    settings: dict[str, Any]
    trained_on: str
    sample: bool
    files: dict[str, str]


def check_destination(folder: Path) -> None:
    """Refuse a place where saving a model would destroy anything but an earlier model."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError(f"{folder}: is a file. Name a new or empty folder for the model.")
    ours = {MANIFEST, *read_manifest(folder).files} if (folder / MANIFEST).is_file() else set()
    for path in sorted(folder.iterdir()):
        if path.name not in ours:
            raise InputError(
                f"{folder}: holds {path.name}, which is no part of a cscore model. "
                "Name a new or empty folder."
            )
    if folder.resolve() == Path.cwd():
        raise InputError(f"{folder}: is the working folder. Name a folder of the model's own.")


def save_model(
    model: Storable, folder: str | Path, *, trained_on: str = "", sample: bool = False
) -> None:
    """Write a model folder, whole or not at all. `sample` marks model-labelled sample data."""
    folder = Path(folder)
    check_destination(folder)
    with replacing(folder) as draft:
        draft.mkdir()
        model.write(draft)
        settings = model.settings.model_dump()
        card = model_card(model.task, settings, trained_on, sample, any(draft.glob("*.onnx")))
        (draft / CARD).write_text(card, "utf-8")
        manifest = Manifest(
            task=model.task,
            settings=settings,
            trained_on=trained_on,
            sample=sample,
            files={path.name: sha256_of(path) for path in sorted(draft.iterdir())},
        )
        write_json(draft / MANIFEST, manifest.model_dump())


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(
            f"{folder}: not a model folder, as it has no {MANIFEST}. "
            "Make one with `cscore train` or `dvc repro`."
        )
    return validated(Manifest, read_versioned(path, FORMAT), source=str(path))


def open_model(folder: Path) -> Manifest:
    """The manifest, once every file is known to be intact: CRFsuite crashes on a cut-off one."""
    manifest = read_manifest(folder)
    for name, checksum in manifest.files.items():
        if name == CARD:  # the owner may edit it
            continue
        if not (folder / name).is_file() or sha256_of(folder / name) != checksum:
            raise InputError(f"{folder / name}: missing or damaged. Copy or train the model again.")
    return manifest
