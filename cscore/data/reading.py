"""A user's file in, records out: the one place that picks a format."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cscore.data.formats import cells, sniffing
from cscore.data.formats.columns import token_drafts
from cscore.data.formats.conllu import conllu_drafts, is_conllu
from cscore.data.formats.drafts import Draft, Loaded, assemble
from cscore.data.formats.hub import dataset_rows, is_dataset
from cscore.data.formats.jsonl import is_json_array, json_array, json_objects
from cscore.data.formats.layout import Layout, given_roles, layout_of
from cscore.data.formats.names import Columns, Naming
from cscore.data.formats.objects import item_drafts, item_records, pair_from
from cscore.data.formats.table import Kind, Table, is_prose
from cscore.data.formats.workbooks import WORKBOOKS, sheet_rows
from cscore.data.records import CLASSIFY, LAYER_OF, Pair, Sentence, SentenceTask
from cscore.errors import InputError
from cscore.files import decoded, numbered_lines, read_bytes, streamed_lines, whole_text
from cscore.text.chats import chat_messages
from cscore.text.languages import own_codes

_JSON = (".jsonl", ".ndjson", ".json")
_COLUMNS = (".conll", ".tsv", ".bio", ".iob")
_UNREAD = (".numbers", ".docx", ".pdf", ".gz", ".zip")


@dataclass(frozen=True)
class Parsed:
    """A source's drafts. Where each is one row, `table` has the columns."""

    at: str
    drafts: Iterator[Draft]
    table: Table | None = None
    layout: Layout = field(default_factory=lambda: Layout({}))

    @property
    def has_posts(self) -> bool:
        """Whether it is a table of texts, or a spreadsheet with an item a row, and no corpus."""
        return bool(self.table and (self.table.kind != "objects" or not self.layout.name("token")))

    @classmethod
    def of(cls, table: Table, naming: Naming, codes: Mapping[str, str]) -> "Parsed":
        layout = layout_of(table, naming, codes)
        if layout.by_token:
            return cls(table.at, token_drafts(table, layout))
        return cls(table.at, item_drafts(table, layout, naming), table, layout)


class Source:
    """A file, standard input or a data set. It is read once, and can then be parsed any way."""

    def __init__(
        self, name: str | Path, content: bytes | None = None, *, stream: bool = False
    ) -> None:
        """With `content`, the name only tells the format. With `stream`, `text` is only the start
        of the file. Raw text, JSON Lines and CSV may then be of any size, and are parsed once."""
        self.path, self.text = Path(name), ""
        self.suffix = self.path.suffix.lower()
        self._rest: Iterator[tuple[int, str]] | None = None
        self._dataset, self._workbook = None, None
        self._sheets: dict[str | None, list[cells.Row]] = {}
        if self.suffix in _UNREAD:
            raise InputError(
                f"{name}: cscore does not read {self.suffix} files. "
                "Unpack it, or save it as UTF-8 CSV, tab-separated columns or plain text."
            )
        if self.suffix == ".parquet" or (content is None and is_dataset(name)):
            self._dataset = dataset_rows(name, content)
        elif stream and self.suffix not in WORKBOOKS:
            self._rest = streamed_lines(self.path)
            while len(self.text) < sniffing.HEAD_CHARACTERS and (line := next(self._rest, None)):
                self.text += f"{line[1]}\n"
        else:
            content = read_bytes(self.path) if content is None else content
            self._workbook = content if self.suffix in WORKBOOKS else None
            self.text = decoded(content, str(name)) if self._workbook is None else ""
        start = self.text[:1000].lstrip()
        self._is_json = self.suffix in _JSON or start.startswith('{"') or is_json_array(start)
        self.has_objects = self._is_json or self._dataset is not None
        self.kind: Kind = "columns" if self._workbook is None else "workbook"
        lone = self.suffix == ".tsv" and sniffing.is_text_column(self.text)
        lone = lone and is_prose(self.text[:5000].splitlines()[1:])
        if (
            self.suffix == ".csv"
            or lone
            or (not self._is_json and sniffing.has_csv_header(self.text))
        ):
            self.kind = "csv"

    def holds_pairs(self, columns: Columns = None) -> bool:
        naming = Naming.of(columns)
        table = self.table(naming)
        return table is not None and _are_pairs(table, naming)

    def sentences(
        self,
        task: SentenceTask | None = None,
        columns: Columns = None,
        languages: Mapping[str, str] | None = None,
        lang_key: str | None = None,
    ) -> Loaded[Sentence]:
        if task not in (None, CLASSIFY, *LAYER_OF):
            raise InputError(f"A task for sentences is pos, ner, lid or classify, not {task!r}.")
        codes = own_codes(languages or {})
        parsed = self.parsed(Naming.of(columns, task), codes, lang_key)
        loaded = assemble(parsed.drafts, parsed.at, codes)
        if task:
            self.require(loaded.items, task)
        return loaded

    def pairs(self, columns: Columns = None) -> list[Pair]:
        naming = Naming.of(columns, "nli")
        table = self.table(naming)
        pairs = item_records(table, naming, pair_from) if table else []
        self.require(pairs)
        return pairs

    def parsed(self, naming: Naming, codes: Mapping[str, str], lang_key: str | None) -> Parsed:
        if (table := self.table(naming)) is None:
            return Parsed(f"{self.path}, line", conllu_drafts(self._whole(), self.path, lang_key))
        if _are_pairs(table, naming):
            raise InputError(f"{self.path}: holds entailment pairs. Use it with --task nli.")
        return Parsed.of(table, naming, codes)

    def table(self, naming: Naming) -> Table | None:
        """The source as a table, unless it is CoNLL-U. Raw text has a line a row."""
        at = f"{self.path}, {'line' if self.text else 'row'}"
        if self._dataset is not None:
            return Table.of_objects(self._dataset[0], at, types=self._dataset[1])
        if self._is_json and is_json_array(self.text):
            return Table.of_objects(json_array(self._whole(), self.path), f"{self.path}, item")
        if self._is_json:
            return Table.of_objects(json_objects(self._lines(), self.path), at)
        if not naming.order and (self.suffix == ".conllu" or is_conllu(self.text)):
            return None
        if self.kind == "columns" and chat_messages(self.text[: 2 * sniffing.HEAD_CHARACTERS]):
            messages = map(asdict, chat_messages(self._whole()) or ())
            rows = ((m["line"], {"id": str(m.pop("line"))} | m) for m in messages)
            return Table.of_objects(rows, at)
        if self.kind == "columns" and (inline := sniffing.inline_labels(self.text)):
            return Table.of_rows(
                sniffing.inline_rows(self._lines(), *inline), at, naming, "columns"
            )
        named = self.kind != "columns" or self.suffix in _COLUMNS or naming != Naming()
        if named or sniffing.is_columns(self.text):
            return Table.of_rows(self.rows(naming.sheet), at, naming, self.kind)
        return _raw_table(self._lines(), at)

    def rows(self, sheet: str | None = None) -> Iterator[cells.Row]:
        if self._workbook is not None:
            if sheet not in self._sheets:
                self._sheets[sheet] = sheet_rows(self._workbook, self.path, sheet)
            return iter(self._sheets[sheet])
        if self.kind == "columns":
            return cells.column_rows(self._whole(), self.path)
        # No text holds NUL, so it splits no row.
        delimiter = "\0" if sniffing.is_text_column(self.text) else cells.delimiter_of(self.text)
        if delimiter == "\t":
            rows = cells.column_rows(self._whole(), self.path)
        else:
            rows = cells.csv_rows(self._lines(), self.path, delimiter, self.text)
        return islice(cells.unguarded(rows), self.text.startswith("sep="), None)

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

    def _lines(self) -> Iterator[tuple[int, str]]:
        return chain(numbered_lines(self.text.removesuffix("\n")), self._rest or ())

    def _whole(self) -> str:
        if self._rest:
            self.text, self._rest = whole_text(self._lines(), self.path), None
        return self.text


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
    drafts = Parsed.of(_raw_table(numbered_lines(text), "line"), Naming(), {}).drafts
    return assemble((draft for draft in drafts if draft.tokens), "line", {}).items


def _are_pairs(table: Table, naming: Naming) -> bool:
    """Beside a text, a column such as `dialogue` may only say where it is from."""
    roles = set(given_roles(table, naming).values())
    return "premise" in roles and ("hypothesis" in roles or not roles & {"text", "token"})


def _raw_table(lines: cells.Lines, at: str) -> Table:
    rows = ((n, {"id": str(n), "text": line}) for n, line in lines if line.strip())
    return Table.of_objects(rows, at)
