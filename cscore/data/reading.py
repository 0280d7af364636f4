"""A user's file in, records out: the one place that picks a format."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cscore.data.formats import cells
from cscore.data.formats.columns import column_drafts
from cscore.data.formats.conllu import conllu_drafts, is_conllu
from cscore.data.formats.drafts import Draft, Loaded, assemble
from cscore.data.formats.headed import headed_drafts, is_headed
from cscore.data.formats.hub import dataset_objects, is_dataset
from cscore.data.formats.jsonl import json_objects
from cscore.data.formats.layout import HEADER_WITHIN, find_header
from cscore.data.formats.names import CLASS, TAG, Naming
from cscore.data.formats.objects import (
    Fields,
    Record,
    by_role,
    object_drafts,
    object_records,
    pair_from,
    verdict_from,
)
from cscore.data.formats.pair_tables import table_objects
from cscore.data.records import CLASSIFY, LAYER_OF, Pair, Sentence, SentenceTask, Verdict
from cscore.errors import InputError
from cscore.files import numbered_lines, read_text
from cscore.text.languages import own_codes

Columns = str | Sequence[str] | None
Lines = Iterable[tuple[int, str]]
_JSON_LINES = (".jsonl", ".ndjson", ".json")
_COLUMNS = (".conll", ".tsv", ".bio", ".iob")
_UNREAD = (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".pdf", ".gz", ".zip")
_PAIR = {"premise", "hypothesis"}


class Source:
    """A file, standard input or a data set. It is read once, and can then be parsed any way."""

    def __init__(self, name: str | Path, text: str | None = None) -> None:
        """With `text`, the name only tells the format, and nothing is opened."""
        self.path = Path(name)
        self.suffix = self.path.suffix.lower()
        if self.suffix in _UNREAD:
            raise InputError(
                f"{name}: cscore does not read {self.suffix} files. "
                "Unpack it, or save it as UTF-8 CSV, tab-separated columns or plain text."
            )
        self._dataset = list(dataset_objects(name)) if text is None and is_dataset(name) else None
        self.text = read_text(self.path) if text is None and self._dataset is None else text or ""
        self._at = f"{name}, {'line' if self._dataset is None else 'row'}"
        self._is_csv = self.suffix == ".csv" or _has_csv_header(self.text)
        self.has_objects = (
            self._dataset is not None
            or self.suffix in _JSON_LINES
            or self.text[:1000].lstrip().startswith('{"')
        )

    def holds_pairs(self, columns: Columns = None) -> bool:
        naming = Naming.of(columns)
        if self.has_objects:
            return any("premise" in map(naming.role, row) for _, row in islice(self.objects(), 1))
        first = islice((row for row in self.rows() if row[1]), HEADER_WITHIN)
        tabular = self._is_csv or cells.has_tabs(self.text)
        return "premise" in naming.order or (tabular and bool(find_header(first, naming, _PAIR)))

    def sentences(
        self,
        task: SentenceTask | None = None,
        columns: Columns = None,
        languages: Mapping[str, str] | None = None,
        lang_key: str | None = None,
    ) -> Loaded[Sentence]:
        if task not in (None, CLASSIFY, *LAYER_OF):
            raise InputError(f"A task for sentences is pos, ner, lid or classify, not {task!r}.")
        self._refuse_pairs()
        codes = own_codes(languages or {})
        loaded = assemble(self.drafts(Naming.of(columns, task), codes, lang_key), self._at, codes)
        if task:
            self.require(loaded.items, task)
        return loaded

    def line_drafts(self, lines: Lines, columns: Columns) -> Iterator[Draft] | None:
        """The sentences of `lines`, if this source's text shows that each line is one."""
        self._refuse_pairs()
        naming = Naming.of(columns)
        if self.has_objects:
            return object_drafts(json_objects(lines, self.path), self._at, naming)
        return None if self._is_conllu(naming) or self._is_table(naming) else _raw_drafts(lines)

    def pairs(self, columns: Columns = None) -> list[Pair]:
        return self.records(Naming.of(columns), _PAIR, pair_from)

    def verdicts(self, columns: Columns = None) -> list[Verdict]:
        return self.records(Naming.of(columns), {TAG}, verdict_from)

    def rows(self) -> Iterator[cells.Row]:
        if self._is_csv and _is_text_column(self.text):
            return cells.whole_rows(self.text, self.path)
        return (cells.csv_rows if self._is_csv else cells.column_rows)(self.text, self.path)

    def names(self, naming: Naming, role: str) -> list[str]:
        """The keys of the first object, or the cells of the header that names `role`."""
        if self.has_objects:
            return [name for _, row in islice(self.objects(), 1) for name in row]
        first = islice((row for row in self.rows() if row[1]), HEADER_WITHIN)
        return (find_header(first, naming, {role}) or (0, []))[1]

    def require(self, items: Sequence[Any], task: SentenceTask | None = None) -> None:
        if not items:
            raise InputError(f"{self.path}: holds no data. Check that it is the right file.")
        layer = LAYER_OF.get(task or "", "label")
        if task and (bare := [s.id for s in items if getattr(s, layer) is None]):
            what = "label. Add it" if task == CLASSIFY else f"{layer} labels. Add them"
            raise InputError(
                f"{self.path}: sentence {bare[0]} has no {what}, "
                f"or name the column with --columns {layer}=NAME."
            )

    def objects(self) -> Iterable[tuple[int, dict[str, Any]]]:
        lines = numbered_lines(self.text)
        return json_objects(lines, self.path) if self._dataset is None else self._dataset

    def _refuse_pairs(self) -> None:
        if self.holds_pairs():
            raise InputError(f"{self.path}: holds entailment pairs. Use it with --task nli.")

    def _is_conllu(self, naming: Naming) -> bool:
        return not naming.order and (self.suffix == ".conllu" or is_conllu(self.text))

    def _is_table(self, naming: Naming) -> bool:
        named = self._is_csv or naming != Naming() or self.suffix in _COLUMNS
        return named or _is_tabular(self.text)

    def drafts(
        self, naming: Naming, codes: Mapping[str, str], lang_key: str | None
    ) -> Iterator[Draft]:
        if self._dataset and isinstance(by_role(self._dataset[0][1], naming).get("token"), str):
            rows = _flat_rows(self._dataset)
            return column_drafts(rows, self.path, naming, codes, is_csv=True)
        if self.has_objects:
            return object_drafts(self.objects(), self._at, naming)
        if self._is_conllu(naming):
            return conllu_drafts(self.text, self.path, lang_key)
        if is_headed(self.text):
            return headed_drafts(self.text)
        first = self.text.partition("\n")[0].split("\t")
        unnamed = len(first) == 2 and not any(map(naming.role, first))
        if naming == Naming(CLASSIFY) and unnamed and not self._is_csv and first[0][:1] != "#":
            naming = Naming.of("text,label", CLASSIFY)
        if self._is_table(naming):
            return column_drafts(self.rows(), self.path, naming, codes, is_csv=self._is_csv)
        return _raw_drafts(numbered_lines(self.text))

    def records(
        self, naming: Naming, needed: set[str], build: Callable[[Fields, str], Record]
    ) -> list[Record]:
        objects = (
            self.objects()
            if self.has_objects
            else table_objects(self.rows(), self.path, naming, needed)
        )
        records = object_records(objects, self._at, naming, build)
        self.require(records)
        return records


def read_sentences(
    path: str | Path,
    *,
    task: SentenceTask | None = None,
    columns: Columns = None,
    languages: Mapping[str, str] | None = None,
    lang_key: str | None = None,
) -> list[Sentence]:
    """Read a corpus in any format of docs/formats.md. With a `task`, its labels must be there."""
    return Source(path).sentences(task, columns, languages, lang_key).items


def read_pairs(path: str | Path, *, labelled: bool = False, columns: Columns = None) -> list[Pair]:
    """Read entailment pairs. With `labelled`, each must have its label."""
    pairs = Source(path).pairs(columns)
    for pair in pairs:
        if labelled and pair.label is None:
            raise InputError(f'{path}: pair {pair.id} has no "label". Add it.')
    return pairs


def sentences_of(text: str) -> list[Sentence]:
    """One sentence for each line that has a word, with the line's number as its id."""
    return assemble(_raw_drafts(numbered_lines(text)), "line", {}).items


def _raw_drafts(lines: Lines) -> Iterator[Draft]:
    drafts = (Draft.of_text(str(number), number, line) for number, line in lines)
    return (draft for draft in drafts if draft.tokens)


def _flat_rows(objects: list[tuple[int, dict[str, Any]]]) -> Iterator[cells.Row]:
    """A data set with a token a row, as a table under a header."""
    rows = ((n + 1, ["" if v is None else str(v) for v in row.values()]) for n, row in objects)
    return chain([(1, list(objects[0][1]))], rows)


def _has_csv_header(text: str) -> bool:
    """CSV also comes named .tsv or .txt, and on standard input."""
    lines = [line for line in text[:5000].split("\n") if line.strip()]
    for i, line in enumerate(lines[:HEADER_WITHIN]):
        roles = {Naming().role(name) for name in re.split("[,;]", line)} - {None}
        needed = {"token", "text", "premise", TAG, CLASS}
        if len(roles) > 1 and roles & needed and not line.startswith("{"):
            # A sentence of raw text may use such words too.
            return all(re.search('[,;"]', row) for row in lines[i + 1 : i + 2])
    return False


def _is_text_column(text: str) -> bool:
    """A spreadsheet that parts cells with semicolons leaves the commas of a lone column bare."""
    header = text[:1000].lstrip().partition("\n")[0]
    lone = Naming().role(header) == "text" and not re.search("[,;\t|]", header)
    return lone and not cells.has_tabs(text[:5000]) and not _has_csv_header(text)


def _is_tabular(text: str) -> bool:
    """Column files are often named .txt. Most of their lines are one word and a tab."""
    lines = [line.strip() for line in text[:20_000].split("\n")]
    lines = [line for line in lines if line and not line.startswith("# ")]
    rows = [line for line in lines if "\t" in line and " " not in line.split("\t")[0].strip()]
    labelled = [line for line in rows if " " not in line.split("\t")[-1].strip()]
    return len(labelled) > len(lines) / 2
