"""Sources of `datasets`: `hf:NAME[:CONFIG][@SPLIT][#REVISION]`, a saved data set, or Parquet."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cscore.errors import InputError, some
from cscore.files import MAX_FILE_BYTES, read_bytes

HUB = "hf:"
_SAVED = ("state.json", "dataset_dict.json")


def is_dataset(source: str | Path) -> bool:
    path = Path(source)
    saved = any((path / name).is_file() for name in _SAVED)
    return str(source).startswith(HUB) or path.suffix.lower() == ".parquet" or saved


def pinned_address(source: str | Path) -> str:
    """A Hub address with a commit hash as its revision, by the Hub or else its cache.
    Any other source comes back as it is."""
    name, _, _, revision = _parts(str(source))
    if not str(source).startswith(HUB):
        return str(source)
    if Path(name).is_dir():
        if revision:
            raise InputError(f"{source}: is a folder, so it has no revision. Remove #{revision}.")
        return str(source)
    from huggingface_hub import resolve_revision
    from huggingface_hub.errors import RevisionNotFoundError, RevisionResolutionError

    try:
        commit = resolve_revision(name, repo_type="dataset", revision=revision).resolved
    except RevisionNotFoundError as error:
        raise InputError(
            f"{source}: has no such revision. Name a branch, tag or commit."
        ) from error
    except (OSError, ValueError, RevisionResolutionError) as error:
        raise _cannot_load(source, error) from error
    return f"{str(source).partition('#')[0]}#{commit}"


def dataset_rows(
    source: str | Path, content: bytes | None = None
) -> tuple[list[tuple[int, dict[str, Any]]], dict[str, Any]]:
    """Each row, with class labels as their names, and the Arrow type of each other column."""
    dataset = _open(str(source), content)
    if isinstance(dataset, dict):
        if len(dataset) != 1:
            split, (address, *revision) = next(iter(dataset)), str(source).split("#", 1)
            on_hub = "#".join([f"{address}@{split}", *revision])
            first = on_hub if address.startswith(HUB) else f"{source}/{split}"
            raise InputError(f"{source}: has the splits {some(dataset)}. Name one, as in {first}.")
        [dataset] = dataset.values()
    if dataset.data.nbytes > MAX_FILE_BYTES:
        raise InputError(f"{source}: larger than {MAX_FILE_BYTES // 10**6} MB. Take a part of it.")
    classes = {
        name: dict(enumerate(names))
        for name, feature in dataset.features.items()
        if (names := getattr(getattr(feature, "feature", feature), "names", None))
    }
    rows = dataset.to_list()
    for row in rows:
        for name, label_of in classes.items():
            value = row[name]
            row[name] = [*map(label_of.get, value)] if type(value) is list else label_of.get(value)
    types = {field.name: field.type for field in dataset.data.schema if field.name not in classes}
    return list(enumerate(rows, start=1)), types


def _open(source: str, content: bytes | None) -> Any:
    import datasets
    from pyarrow import ArrowException

    try:
        if source.startswith(HUB):
            return _from_hub(pinned_address(source))
        if content is None and Path(source).is_dir():
            return datasets.load_from_disk(source)
        datasets.disable_progress_bars()
        # `datasets` takes a name for a pattern, and would keep a copy in the user's cache.
        with TemporaryDirectory() as scratch:
            copy = Path(scratch, "rows.parquet")
            copy.write_bytes(read_bytes(Path(source)) if content is None else content)
            return datasets.Dataset.from_parquet(str(copy), cache_dir=scratch, keep_in_memory=True)
    except InputError:
        raise
    except (
        OSError,
        ValueError,
        RuntimeError,
        ArrowException,
        datasets.exceptions.DatasetsError,
    ) as error:
        raise _cannot_load(source, error) from error


def _from_hub(address: str) -> Any:
    from datasets import load_dataset

    name, config, split, commit = _parts(address)
    dataset = None
    try:
        dataset = load_dataset(name, config, split=split, revision=commit)
    except ValueError:
        # refs/convert/parquet declares no configs, but has a folder for each.
        if config:
            with suppress(OSError, ValueError):
                dataset = load_dataset(name, data_dir=config, split=split, revision=commit)
        if dataset is None:
            raise
    # When the Hub fails, `datasets` gives its latest copy, whichever revision was asked for.
    parts = dataset.values() if isinstance(dataset, dict) else [dataset]
    if commit and any(commit not in f["filename"] for part in parts for f in part.cache_files):
        raise InputError(
            f"{address}: cannot be loaded from the Hub, and the latest cached copy is of another "
            "revision. Check the connection."
        )
    return dataset


def _parts(address: str) -> tuple[str, str | None, str | None, str | None]:
    """The name, config, split and revision."""
    rest, _, revision = address.removeprefix(HUB).partition("#")
    rest, _, split = rest.partition("@")
    name, _, config = rest.partition(":")
    return name, config or None, split or None, revision or None


def _cannot_load(source: str | Path, error: Exception) -> InputError:
    cause = (str(error).strip() or type(error).__name__).splitlines()[0]
    return InputError(
        f"{source}: cannot be loaded ({cause}). Check the name, and the connection for the Hub."
    )
