"""Load a model and its tokenizer from a Hub commit or a folder, and refuse a damaged one.

`auto_class` is one of transformers' Auto classes. They ignore the `revision` of a folder.
"""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import try_to_load_from_cache
from safetensors import safe_open
from transformers import AutoConfig, AutoModelForTokenClassification, AutoTokenizer
from transformers.utils import logging

from cscore.errors import InputError, some
from cscore.models.neural.revisions import cannot_load

# The file of a model folder with the layers that transformers does not know.
EXTRAS = "extras.safetensors"
# Groups of file patterns, of which a loader reads the first that a folder has. A clone may well
# hold pointers in place of the others.
FileGroups = Sequence[Sequence[str]]
WEIGHT_FILES: FileGroups = [["model*.safetensors"], ["pytorch_model*.bin"]]
TOKENIZER_FILES: FileGroups = [["tokenizer.json"], ["vocab.*", "merges.txt", "*.model", "*.spm"]]
_POINTER = b"version https://git-lfs"


def load_token_classifier(source: str, labels: list[str], revision: str | None = None) -> Any:
    """An encoder with an output layer for `labels`."""
    return load_encoder(AutoModelForTokenClassification, source, revision, **label_maps(labels))[0]


def load_encoder(
    auto_class: Any, source: str, revision: str | None, **config: Any
) -> tuple[Any, bool]:
    """A model to train, and whether any layer is new. Only its head and its pooler may be."""
    model, new = _load(auto_class, source, revision, config)
    body = "" if model.base_model is model else f"{model.base_model_prefix}."
    _refuse(source, [key for key in new if key.startswith(body) and "pooler" not in key.split(".")])
    return model, bool(new)


def load_model(auto_class: Any, source: str, revision: str | None = None) -> Any:
    """A model to use as it is, so the checkpoint must hold every weight."""
    model, new = _load(auto_class, source, revision, {})
    _refuse(source, new)
    return model


def load_config(source: str, revision: str | None = None) -> Any:
    silence_transformers()
    with loading(source, revision):
        return AutoConfig.from_pretrained(source, revision=revision, trust_remote_code=False)


def load_tokenizer(source: str, revision: str | None = None, **options: Any) -> Any:
    silence_transformers()
    with loading(source, revision, TOKENIZER_FILES):
        tokenizer = AutoTokenizer.from_pretrained(
            source, revision=revision, trust_remote_code=False, **options
        )
    # Without its files, transformers makes up a tokenizer to which every word is unknown.
    if not any(map(str.isalnum, tokenizer.get_vocab())):
        raise InputError(
            f"{source}: has no tokenizer files. Add them with the tokenizer's save_pretrained."
        )
    return tokenizer


def label_maps(labels: list[str]) -> dict[str, Any]:
    return {
        "id2label": dict(enumerate(labels)),
        "label2id": {label: number for number, label in enumerate(labels)},
    }


def silence_transformers() -> None:
    # Whatever the load report would say is either expected or refused.
    logging.set_verbosity_error()
    logging.set_tqdm_hook(_downloads_only)


def _load(
    auto_class: Any, source: str, revision: str | None, config: dict[str, Any]
) -> tuple[Any, set[str]]:
    """The model, and the names of the weights that it drew at random."""
    silence_transformers()
    with loading(source, revision, WEIGHT_FILES):
        model, report = auto_class.from_pretrained(
            source,
            revision=revision,
            dtype=torch.float32,
            trust_remote_code=False,
            ignore_mismatched_sizes=True,
            output_loading_info=True,
            **config,
        )
    return model, {*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])}


def _refuse(source: str, random: Collection[str]) -> None:
    if random:
        raise InputError(
            f"{source}: {len(random):,} weight(s) are missing or of another shape, and would be "
            f"random: {some((key[-40:] for key in sorted(random)), 3)}. Use a checkpoint that "
            "save_pretrained wrote for this kind of model, with the config.json that it wrote."
        )


def _downloads_only(factory: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Hide transformers' bars for reading and writing weights. A download still shows one."""
    return factory(*args, **kwargs | {"disable": True})


@contextmanager
def loading(source: str, revision: str | None, file_groups: FileGroups = ()) -> Iterator[None]:
    """Turn a failure to read the model's files into an InputError that names the cause."""
    try:
        yield
    except Exception as error:  # tokenizers raises nothing narrower
        for path in _files(source, revision, file_groups):
            _check_pointer(path)
            _check_whole(path)
        if isinstance(error, OSError | ValueError):
            raise cannot_load(source, error) from error
        raise
    for path in _files(source, revision, file_groups):
        _check_pointer(path)  # in place of vocab.txt, one loads as three words


def _files(source: str, revision: str | None, file_groups: FileGroups) -> list[Path]:
    folder = Path(source)
    if revision and not folder.is_dir():
        names = "config.json", "pytorch_model.bin"  # CharacterBERT's loader fetches no config
        cached = (try_to_load_from_cache(source, name, revision=revision) for name in names)
        folder = next((Path(path).parent for path in cached if isinstance(path, str)), folder)
    found = ([path for pattern in group for path in folder.glob(pattern)] for group in file_groups)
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
