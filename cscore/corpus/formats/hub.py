"""Sources of the `datasets` library: `hf:NAME[:CONFIG][@SPLIT]`, a saved data set, or Parquet."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cscore.errors import InputError, some
from cscore.files import MAX_FILE_BYTES

HUB = "hf:"
_SAVED = ("state.json", "dataset_dict.json")


def is_dataset(source: str | Path) -> bool:
    path = Path(source)
    saved = any((path / name).is_file() for name in _SAVED)
    return str(source).startswith(HUB) or path.suffix.lower() == ".parquet" or saved


def dataset_objects(source: str | Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row, with class labels as their names."""
    dataset = _open(str(source))
    if isinstance(dataset, dict):
        if len(dataset) != 1:
            first = f"{source}{'@' if str(source).startswith(HUB) else '/'}{next(iter(dataset))}"
            raise InputError(f"{source}: has the splits {some(dataset)}. Name one, as in {first}.")
        [dataset] = dataset.values()
    if dataset.data.nbytes > MAX_FILE_BYTES:
        raise InputError(f"{source}: larger than {MAX_FILE_BYTES // 10**6} MB. Take a part of it.")
    classes = {
        name: dict(enumerate(names))
        for name, feature in dataset.features.items()
        if (names := getattr(getattr(feature, "feature", feature), "names", None))
    }
    for number, row in enumerate(dataset.to_list(), start=1):
        for name, label_of in classes.items():
            value = row[name]
            row[name] = [*map(label_of.get, value)] if type(value) is list else label_of.get(value)
        yield number, row


def _open(source: str) -> Any:
    import datasets
    from pyarrow import ArrowException, parquet

    try:
        if source.startswith(HUB):
            name, _, split = source.removeprefix(HUB).partition("@")
            name, _, config = name.partition(":")
            return datasets.load_dataset(name, config or None, split=split or None)
        if Path(source).is_dir():
            return datasets.load_from_disk(source)
        with Path(source).open("rb") as file:
            return datasets.Dataset(parquet.read_table(file))
    except (OSError, ValueError, RuntimeError, ArrowException) as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise InputError(
            f"{source}: cannot be loaded ({cause}). Check the name, and the connection for the Hub."
        ) from error
