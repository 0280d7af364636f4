"""A user's file in, records out: the one place that picks a format."""

from collections.abc import Callable, Sequence
from pathlib import Path

from cscore.corpus.columns import parse_columns
from cscore.corpus.jsonl import Record, Row, pair_from, parse_jsonl, sentence_from, verdict_from
from cscore.corpus.records import Pair, Sentence, TagTask, Verdict
from cscore.corpus.tokenizer import sentences_of
from cscore.errors import InputError
from cscore.files import read_text

_JSON_LINES = (".jsonl", ".ndjson", ".json")
_COLUMNS = (".conll", ".tsv", ".bio", ".iob")
_UNREAD = (".csv", ".conllu", ".parquet", ".xlsx", ".xls", ".ods", ".docx", ".pdf", ".gz", ".zip")


def read_sentences(
    path: str | Path, *, task: TagTask | None = None, columns: Sequence[str] | None = None
) -> list[Sentence]:
    """Read JSON Lines, a column file or, when no task is given, raw text with a sentence a line.

    With a `task`, every sentence must have that task's labels.
    """
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix in _UNREAD:
        raise InputError(
            f"{path}: cscore does not read {suffix} files. Save it as tab-separated columns "
            "(.conll, .tsv), JSON Lines (.jsonl) or plain text (.txt)."
        )
    text = read_text(path)
    if suffix in _JSON_LINES or text.lstrip().startswith('{"'):
        sentences = parse_jsonl(text, path, sentence_from)
    elif task or columns or suffix in _COLUMNS or _is_tabular(text):
        sentences = parse_columns(text, path, columns=columns, task=task)
    else:
        sentences = sentences_of(text)
    if task:
        _require_some(sentences, path)
        try:
            for sentence in sentences:
                sentence.labels(task)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
    return sentences


def read_pairs(path: str | Path, *, labelled: bool = False) -> list[Pair]:
    """Read entailment pairs from JSON Lines. With `labelled`, each must have its label."""
    pairs = _read_jsonl(Path(path), pair_from)
    for pair in pairs:
        if labelled and pair.label is None:
            raise InputError(f'{path}: pair {pair.id} has no "label". Add it.')
    return pairs


def read_verdicts(path: str | Path) -> list[Verdict]:
    """Read entailment predictions from JSON Lines. Only `label` is needed."""
    return _read_jsonl(Path(path), verdict_from)


def _read_jsonl(path: Path, build: Callable[[Row, str], Record]) -> list[Record]:
    records = parse_jsonl(read_text(path), path, build)
    _require_some(records, path)
    return records


def _require_some(records: Sequence[object], path: Path) -> None:
    if not records:
        raise InputError(f"{path}: holds no data. Check that it is the right file.")


def _is_tabular(text: str) -> bool:
    """Column files are often named .txt. Most of their lines are one word and a tab."""
    lines = [line.strip() for line in text[:20_000].split("\n") if line.strip()]
    rows = [line for line in lines if "\t" in line and " " not in line]
    return len(rows) > len(lines) / 2
