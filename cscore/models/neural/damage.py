"""Naming the file of a pretrained model that is a Git LFS pointer, or is cut off."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch
from huggingface_hub import try_to_load_from_cache
from safetensors import safe_open

from cscore.errors import InputError
from cscore.models.neural.revisions import cannot_load

# Groups of file patterns, of which a loader reads the first that a folder has. A clone may well
# hold pointers in place of the others.
Choices = Sequence[Sequence[str]]
WEIGHT_FILES: Choices = [["model*.safetensors"], ["pytorch_model*.bin"]]
TOKENIZER_FILES: Choices = [["tokenizer.json"], ["vocab.*", "merges.txt", "*.model", "*.spm"]]
_POINTER = b"version https://git-lfs"


@contextmanager
def loading(source: str, revision: str | None, choices: Choices = ()) -> Iterator[None]:
    """Turn a failure to read the model's files into an InputError that names the cause."""
    try:
        yield
    except Exception as error:  # tokenizers raises nothing narrower
        for path in _files(source, revision, choices):
            _check_pointer(path)
            _check_whole(path)
        if isinstance(error, OSError | ValueError):
            raise cannot_load(source, error) from error
        raise
    for path in _files(source, revision, choices):
        _check_pointer(path)  # in place of vocab.txt, one loads as three words


def _files(source: str, revision: str | None, choices: Choices) -> list[Path]:
    folder = Path(source)
    if revision and not folder.is_dir():
        names = "config.json", "pytorch_model.bin"  # CharacterBERT's loader fetches no config
        cached = (try_to_load_from_cache(source, name, revision=revision) for name in names)
        folder = next((Path(path).parent for path in cached if isinstance(path, str)), folder)
    found = ([path for pattern in group for path in folder.glob(pattern)] for group in choices)
    paths = [
        folder / "config.json",
        folder / "tokenizer_config.json",
        *sorted(next(filter(None, found), [])),
    ]
    return [path for path in paths if path.is_file()]


def _check_pointer(path: Path) -> None:
    with path.open("rb") as file:
        if file.read(len(_POINTER)) == _POINTER:
            raise InputError(
                f"{path}: is a Git LFS pointer, not the file itself. "
                "Run `git lfs pull` in the model's repository."
            )


def _check_whole(path: Path) -> None:
    try:
        if path.suffix == ".safetensors":
            safe_open(path, "pt")
        elif path.suffix == ".bin":
            torch.load(path, map_location="meta", weights_only=True)
        elif path.suffix == ".json":
            json.loads(path.read_bytes())
    except Exception as error:  # its kind depends on where the file ends
        raise InputError(f"{path}: is cut off or damaged. Copy or download it again.") from error
