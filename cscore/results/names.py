"""Corpora, models and cells by the names that people read."""

from pathlib import Path

from cscore.files import read_yaml

_NAMES: dict[str, dict[str, str]] = read_yaml(Path(__file__).with_name("names.yaml"))
_STAGES = {"selftrain": ", self-trained", "transfer": ", transfer"}


def corpus_name(corpus: str) -> str:
    return _NAMES["corpora"].get(corpus, corpus)


def model_name(model: str) -> str:
    return _NAMES["models"].get(model, model)


def cell_name(stage: str, cell: str) -> str:
    """A matrix names its cells CORPUS-MODEL, and the user names the others."""
    corpus, _, model = cell.partition("-")
    name = f"{corpus_name(corpus)}: {model_name(model)}" if model else cell
    return name + _STAGES.get(stage, "")
