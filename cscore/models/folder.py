"""The folder that holds a trained model: its files and a versioned manifest. No pickle."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cscore.errors import InputError
from cscore.files import check_replaceable, contents, locked, read_versioned, replacing, write_json
from cscore.fingerprints import sha256_of
from cscore.models.card import CARD, Credit, model_card
from cscore.models.kind import Model
from cscore.models.tagger import Tagger
from cscore.progress import say
from cscore.settings import validated

FORMAT = 1
MANIFEST = "cscore.json"


class Manifest(BaseModel):
    """The content of cscore.json. `files` has each file's checksum as cscore wrote it, which tells
    an edited card apart."""

    format: int = FORMAT
    task: str
    settings: dict[str, Any]
    trained_on: str
    sample: bool
    scripts: list[str] | None = None
    corpora: list[Credit] = []
    files: dict[str, str]


def check_destination(folder: Path, inputs: Iterable[str | Path | None] = ()) -> None:
    """Refuse a place where saving a model would destroy anything but an earlier model, or one
    that is read-only or among the `inputs`."""
    if folder.exists():
        with locked(folder):
            check_replaceable(folder, inputs)
            _earlier_files(folder)


def _earlier_files(folder: Path) -> dict[str, str]:
    """The checksums of the model that a save would replace. Anything else there is refused."""
    if not folder.exists():
        return {}
    if not folder.is_dir():
        raise InputError(f"{folder}: is a file. Name a new or empty folder for the model.")
    files = read_manifest(folder).files if (folder / MANIFEST).is_file() else {}
    model_files = {MANIFEST, CARD, *files} if files else {MANIFEST}
    for path in contents(folder):
        if path.name not in model_files:
            raise InputError(
                f"{folder}: holds {path.name}, which is no part of a cscore model. "
                "Name a new or empty folder."
            )
        check_replaceable(path)
    if folder.resolve() == Path.cwd():
        raise InputError(f"{folder}: is the working folder. Name a new folder for the model.")
    return files


def save_model(
    model: Model[Any],
    folder: str | Path,
    *,
    trained_on: str = "",
    sample: bool = False,
    corpora: Sequence[Credit] = (),
) -> None:
    """Write a model folder, whole or not at all. An earlier model there is replaced, except for
    a card that was edited. `sample` marks model-labelled sample data, and the card names the
    `corpora` with their licences."""
    folder = Path(folder)
    with replacing(folder) as draft:
        earlier = _earlier_files(folder)
        draft.mkdir()
        model.write(draft)
        settings = model.settings.model_dump()
        exported = any(draft.glob("*.onnx"))
        card = model_card(model.task, settings, trained_on, corpora, sample, exported, model.facts)
        scripts = model.scripts if isinstance(model, Tagger) else None
        (draft / CARD).write_text(card, "utf-8")
        manifest = Manifest(
            task=model.task,
            settings=settings,
            trained_on=trained_on,
            sample=sample,
            scripts=None if scripts is None else sorted(scripts),
            corpora=list(corpora),
            files={path.name: sha256_of(path) for path in sorted(draft.iterdir())},
        )
        write_json(draft / MANIFEST, manifest.model_dump())
        if (old_card := folder / CARD).is_file() and sha256_of(old_card) != earlier.get(CARD):
            (draft / CARD).unlink()
            shutil.copy(old_card, draft / CARD, follow_symlinks=False)
            say(f"Kept your edited {old_card}. Update it for the new model.")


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
