"""Reading a user's file or DataFrame into a table, and the table into sentences or pairs."""

import io
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, compress
from pathlib import Path
from typing import Any

from cscore.data.formats import exports
from cscore.data.formats.conllu import conllu_rows, is_conllu
from cscore.data.formats.delimited import delimited_table
from cscore.data.formats.exports import is_json, json_table
from cscore.data.formats.hub import dataset_table, is_dataset
from cscore.data.formats.names import LABEL, ColumnSpec, ReadOptions
from cscore.data.formats.roles import Roles, find_roles
from cscore.data.formats.sentences import Loaded, corpus_of, drafts, split_row
from cscore.data.formats.table import Table, as_text, column_names
from cscore.data.formats.workbooks import WORKBOOKS, sheet_table
from cscore.data.labels import pair_label
from cscore.data.records import CLASSIFY, LAYER_OF, LAYERS, Pair, Sentence, SentenceTask
from cscore.data.stored import Record
from cscore.errors import InputError
from cscore.files import (
    MAX_FILE_BYTES,
    MAX_LINE_CHARACTERS,
    clean_text,
    opened,
    read_bytes,
    text_lines,
    whole_text,
)
from cscore.text.chats import chat_messages

_HEAD_CHARACTERS = 20_000


def read_table(
    source: Any, options: ReadOptions, content: bytes | None = None, *, stream: bool = False
) -> Table:
    """Read a path, `-`, a data set or a DataFrame. If `content` is given, the path only tells the
    format. With `stream`, raw text, JSON Lines and CSV may be of any size."""
    if isinstance(source, Table):
        return source
    if is_frame(source):
        return frame_table(source)
    path, suffix = Path(source), Path(source).suffix.lower()
    if suffix == ".parquet" or (content is None and is_dataset(source)):
        return dataset_table(source, content)
    if content is None and (not stream or suffix in (*WORKBOOKS, ".zip")):
        content = read_bytes(path)
    if content is not None and suffix in WORKBOOKS:
        return sheet_table(content, path, options)
    if content is not None and suffix == ".zip":
        content = exports.zipped_chat(content, path)
    raw: Any = opened(path) if content is None else io.BytesIO(content)
    binary = io.BufferedReader(raw)
    exports.refuse_unread(binary.peek(), path)
    limit = MAX_LINE_CHARACTERS if stream else MAX_FILE_BYTES
    return _text_table(text_lines(binary, path, limit), path, options)


def _text_table(lines: Iterator[str], path: Path, options: ReadOptions) -> Table:
    start, size, at, suffix = [], 0, f"{path}, line", path.suffix.lower()
    while size < _HEAD_CHARACTERS and (line := next(lines, None)):
        start.append(line)
        size += len(line)
    head, lines = clean_text("".join(start)), chain(start, lines)
    if is_json(head, suffix):
        return json_table(head, lines, path)
    if not options.order and (suffix == ".conllu" or is_conllu(head)):
        rows = conllu_rows(clean_text(whole_text(lines, path)), path, options.lang_key)
        return Table.of_objects(rows, at, "corpus")
    if exports.is_transcript(head):
        rows = exports.transcript_rows(clean_text(whole_text(lines, path)), path)
        return Table.of_objects(rows, f"{path}, utterance", "corpus")
    # A table's first cell may hold a chat too, which is then quoted.
    messages = chat_messages(head) if suffix not in (".csv", ".tsv") else None
    if messages and '"' not in "".join(start[: messages[0].line - 1]):
        return Table.of_objects(exports.chat_rows(whole_text(lines, path)), at)
    return delimited_table(start, lines, path, options) or lines_table(lines, at)


def lines_table(lines: Iterator[str] | Sequence[str], at: str) -> Table:
    """A row for each line that is not blank, with the line's number as its id."""
    numbered = ((n, line.rstrip("\r\n")) for n, line in enumerate(lines, start=1) if line.strip())
    return Table.of_objects(
        ((n, {"id": str(n), "text": line}) for n, line in numbered), at, "lines"
    )


def is_frame(data: object) -> bool:
    return "pandas" in sys.modules and isinstance(data, sys.modules["pandas"].DataFrame)


def frame_table(frame: Any) -> Table:
    names = column_names([str(name) for name in frame.columns])
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    # Lists from Parquet are arrays in pandas.
    plain = ([cell.tolist() if hasattr(cell, "tolist") else cell for cell in row] for row in cells)
    rows = (dict(zip(names, row, strict=True)) for row in plain)
    table = Table.of_objects(enumerate(rows, start=1), "The table, row")
    return replace(table, names=names, header=names)


def sentences_in(table: Table, roles: Roles, options: ReadOptions) -> Loaded[Sentence]:
    """The table's sentences. If the options name a task, each must have its labels."""
    refuse_pairs(table, roles)
    loaded = corpus_of(drafts(table, roles, options), table.at, options)
    if options.task:
        require_data(loaded.items, table)
        layer = options.layer or LABEL
        if unlabelled := next((s.id for s in loaded.items if getattr(s, layer) is None), None):
            what = "label. Add it" if layer == LABEL else f"{layer} labels. Add them"
            raise InputError(
                f"{table.source}: sentence {unlabelled} has no {what}, "
                f"or name the column with --columns {layer}=NAME."
            )
    return loaded


def _pairs_in(table: Table, roles: Roles, options: ReadOptions) -> list[Pair]:
    """The table's pairs. One without an id gets its position."""
    pairs, names = list[Pair](), set[str]()
    for number, texts, extra in pair_rows(table, roles, options):
        name = texts.get("id") or str(len(pairs) + 1)
        try:
            for role in ("premise", "hypothesis"):
                if not texts.get(role):
                    raise InputError(
                        f'"{role}" is missing or empty. Give it, or name it with --columns.'
                    )
            if name in names:
                raise InputError(f"the id {name[:40]!r} was already used above. Change one.")
            label = pair_label(texts[LABEL]) if texts.get(LABEL) else None
        except InputError as error:
            raise InputError(f"{table.at} {number}: {error}") from error
        names.add(name)
        pairs.append(Pair(name, texts["premise"], texts["hypothesis"], label, extra or None))
    require_data(pairs, table)
    return pairs


def pair_rows(
    table: Table, roles: Roles, options: ReadOptions
) -> Iterator[tuple[int, dict[str, str], dict[str, Any]]]:
    """Each row's number, its filled cells by role, and its other values by name."""
    for number, row in (entry for entry in table.rows() if entry[1]):
        values, extra = split_row(row, roles)
        texts = {role: clean_text(as_text(value)).strip() for role, value in values.items()}
        # GLUECoS ends the last turn with `##` too.
        texts["premise"] = texts.get("premise", "").removesuffix("##").rstrip()
        if options.rename and texts.get(LABEL):
            texts[LABEL] = options.rename(LABEL, texts[LABEL])
        yield number, {role: text for role, text in texts.items() if text}, extra


def read_records(source: Any, options: ReadOptions, *, labelled: bool = False) -> Loaded[Any]:
    """Read sentences or pairs, as the task says or else as the columns do. With `labelled`, each
    pair must have a label."""
    table = read_table(source, options)
    roles = find_roles(table, options)
    if options.task != "nli" and (options.task or not roles.column("premise")):
        loaded = sentences_in(table, roles, options)
        require_data(loaded.items, table)
        return loaded
    pairs = _pairs_in(table, roles, options)
    if labelled and (unlabelled := next((pair.id for pair in pairs if pair.label is None), None)):
        raise InputError(f'{table.source}: pair {unlabelled} has no "label". Add it.')
    return Loaded(pairs)


def records_of(data: Any, task: Any) -> Any:
    """Read a DataFrame into records for the task, or check records and return them as a list."""
    if is_frame(data):
        return read_records(data, ReadOptions(task), labelled=bool(task)).items
    if data is None:
        return None
    records = None if isinstance(data, Path) else list(data)  # an iterator can be read only once
    if records is None or not all(isinstance(record, Record) for record in records):
        raise InputError(
            "Give a DataFrame, or the records that read_sentences or read_pairs gives."
        )
    return records


def read_sentences(
    path: str | Path,
    *,
    task: SentenceTask | None = None,
    columns: ColumnSpec = None,
    languages: Mapping[str, str] | None = None,
    lang_key: str | None = None,
) -> list[Sentence]:
    """Read a corpus in any format of docs/formats.md. With a `task`, its labels must be there."""
    if task not in (None, CLASSIFY, *LAYER_OF):
        raise InputError(f"A task for sentences is pos, ner, lid or classify, not {task!r}.")
    options = ReadOptions.of(task, columns, languages, lang_key)
    table = read_table(path, options)
    return sentences_in(table, find_roles(table, options), options).items


def read_pairs(
    path: str | Path, *, labelled: bool = False, columns: ColumnSpec = None
) -> list[Pair]:
    """Read entailment pairs. With `labelled`, each must have its label."""
    return read_records(path, ReadOptions.of("nli", columns), labelled=labelled).items


def refuse_pairs(table: Table, roles: Roles) -> None:
    if roles.column("premise"):
        raise InputError(f"{table.source}: holds entailment pairs. Use it with --task nli.")


def require_data(items: Sequence[Any], table: Table) -> None:
    if not items:
        raise InputError(f"{table.source}: holds no data. Check that it is the right file.")


def without_blanks(loaded: Loaded[Sentence]) -> Loaded[Sentence]:
    """Leave out the tokens that are empty or white space, and count them."""
    sentences, repairs = [], loaded.repairs.copy()
    for sentence in loaded.items:
        kept = [bool(token.strip()) for token in sentence.tokens]
        if not all(kept):
            repairs["tokens that are only white space left out"] += kept.count(False)
            rows = {name: getattr(sentence, name) for name in ("tokens", "fine_lang", *LAYERS)}
            fields: Any = {name: row and tuple(compress(row, kept)) for name, row in rows.items()}
            sentence = replace(sentence, offsets=None, confidence=None, **fields)
        if any(kept):
            sentences.append(sentence)
        else:
            repairs["sentences without a token left out"] += 1
    return Loaded(sentences, repairs)
