"""Parquet files, saved data sets, and Hub addresses like `hf:NAME[:CONFIG][@SPLIT][#REVISION]`."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from cscore.data.formats.table import Table, column_names
from cscore.errors import InputError, some
from cscore.files import MAX_FILE_BYTES, read_bytes

HUB = "hf:"
_SAVED = ("state.json", "dataset_dict.json")


def is_dataset(source: str | Path) -> bool:
    path = Path(source)
    saved = any((path / name).is_file() for name in _SAVED)
    return str(source).startswith(HUB) or path.suffix.lower() == ".parquet" or saved


def pinned_address(source: str | Path) -> str:
    """Replace a Hub address's revision by its commit hash. Any other source is unchanged."""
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


def dataset_table(source: str | Path, content: bytes | None = None) -> Table:
    """Read a data set, with each class label as its name."""
    import pyarrow

    is_file = content is not None or not (str(source).startswith(HUB) or Path(source).is_dir())
    arrow = _parquet(source, content) if is_file else _dataset(str(source))
    if arrow.nbytes > MAX_FILE_BYTES:
        raise InputError(f"{source}: larger than {MAX_FILE_BYTES // 10**6} MB. Take a part of it.")
    notes = dict(arrow.schema.metadata or {})
    features = json.loads(notes.pop(b"huggingface", "{}")).get("info", {}).get("features", {})
    names = column_names(arrow.column_names)
    arrow = arrow.rename_columns(names).replace_schema_metadata(notes)
    for name, feature in features.items():
        inner = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
        if name in names and isinstance(classes := inner.get("names"), list):
            label_of = dict(enumerate(classes)).get
            labels = [
                [*map(label_of, v)] if type(v) is list else label_of(v)
                for v in arrow[name].to_pylist()
            ]
            arrow = arrow.set_column(names.index(name), name, pyarrow.array(labels))
    try:
        rows = arrow.to_pylist()
    except ValueError as error:  # for times in nanoseconds, it says to install pandas
        raise InputError(f"{source}: has a value that cannot be read. {error}") from error
    table = Table.of_objects(enumerate(rows, start=1), f"{source}, row")
    return replace(table, names=names, header=names, arrow=arrow)


def _parquet(source: str | Path, content: bytes | None) -> Any:
    from pyarrow import ArrowException, BufferReader, parquet

    content = read_bytes(Path(source)) if content is None else content
    try:
        return parquet.ParquetFile(BufferReader(content)).read()
    except (ArrowException, OSError) as error:
        raise InputError(
            f"{source}: is not a whole Parquet file ({error}). Save or download it again."
        ) from error


def _dataset(source: str) -> Any:
    import datasets
    from pyarrow import ArrowException

    faults = (OSError, ValueError, RuntimeError, ArrowException, datasets.exceptions.DatasetsError)
    try:
        on_hub = source.startswith(HUB)
        dataset = _from_hub(pinned_address(source)) if on_hub else datasets.load_from_disk(source)
    except InputError:
        raise
    except faults as error:
        raise _cannot_load(source, error) from error
    if isinstance(dataset, dict):
        if len(dataset) != 1:
            split, (address, *revision) = next(iter(dataset)), source.split("#", 1)
            first = "#".join([f"{address}@{split}", *revision]) if on_hub else f"{source}/{split}"
            raise InputError(f"{source}: has the splits {some(dataset)}. Name one, as in {first}.")
        [dataset] = dataset.values()
    return dataset.data.table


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
    remedy = "the name, and the connection" if str(source).startswith(HUB) else "the folder"
    return InputError(f"{source}: cannot be loaded ({cause}). Check {remedy}.")
