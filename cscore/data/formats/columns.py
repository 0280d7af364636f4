"""Tables with a token a row: column files, CSV and TSV.

A sentence ends where its id changes or, without an id column, at a blank row.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from cscore.data.formats.cells import Row
from cscore.data.formats.drafts import MAX_SENTENCE_TOKENS, Draft, too_long
from cscore.data.formats.extras import Keys, column_names, comment_lines, extra_cells, read_comments
from cscore.data.formats.layout import Layout, token_layout
from cscore.data.formats.names import CLASS, SKIP, TAG, Naming, plain
from cscore.data.records import LAYERS, PREDICTED, Sentence
from cscore.errors import InputError, warn

_ROWS_TO_JUDGE = 2000
_USUAL_SENTENCE = 30
_METADATA = re.compile(r"# ?[\w.-]+ = ")


def column_drafts(
    rows: Iterator[Row], path: Path, naming: Naming, languages: Mapping[str, str], *, is_csv: bool
) -> Iterator[Draft]:
    comments: dict[int, list[str]] = {}
    rows = rows if is_csv else _without_comments(rows, comments)
    seen: list[Row] = []
    filled: list[Row] = []
    while len(filled) < _ROWS_TO_JUDGE and (row := next(rows, None)):
        seen.append(row)
        filled += [row] if row[1] else []
    if not filled:
        return
    layout = token_layout(filled, path, naming, languages, is_csv=is_csv)
    below = [row for row in seen if row[0] > layout.header_line]
    data = _fitted(chain(below, rows), layout, path)
    if "token" not in layout.roles:
        names = column_names(layout.header, len(layout.roles))
        yield from _texts(data, layout, names, naming)
        return
    count, drafts = 0, []
    for name, block in _blocks(data, layout.roles, path):
        lines, cells = zip(*block, strict=True)
        values = list(zip(*cells, strict=True))
        columns = dict(zip(layout.roles, values, strict=True))
        labels: dict[str, Sequence[str]] = {r: columns[r] for r in LAYERS if r in columns}
        extra = read_comments(comments.pop(lines[0], ()))
        extra |= {key: list(values[i]) for i, key in layout.extra.items()}
        drafts.append(
            Draft(name or extra.pop("sent_id", None), lines, columns["token"], labels, extra)
        )
        if not layout.extra:
            yield drafts.pop()
        count += 1
    for draft in _with_sentence_values(drafts, layout.extra.values()):
        for key in ("sentence_label", "text", "probability", "confidence"):
            if isinstance(values := draft.extra.get(key), list) and len(set(values)) == 1:
                draft.extra[key] = values[0]
        yield draft
    unsplit = count == 1 and layout.header and "sentence" not in layout.roles
    if unsplit and (is_csv or SKIP in layout.roles) and len(lines) > _USUAL_SENTENCE:
        warn(
            f"{path}: all {len(lines):,} rows read as one sentence. Put a blank row between "
            "sentences, or name the column of their ids with --columns sentence=NAME."
        )


def format_columns(sentences: Sequence[Sentence], keys: Keys) -> str:
    """Tabs, under a header. Ids are written only where they are not 1, 2, 3 and so on."""
    layers = layers_of(sentences)
    columns = {key: True for key, per_token in keys.items() if per_token}
    numbered = all(s.id == str(n) for n, s in enumerate(sentences, start=1))
    blocks = ["\t".join(["token", *layers, *columns]) + "\n"] if layers or columns else []
    for sentence in sentences:
        lines = [] if numbered else [f"# sent_id = {sentence.id}"]
        lines += comment_lines(sentence, (key for key in keys if key not in columns))
        rows = token_rows(sentence, layers, columns, empty="_")
        blocks.append("\n".join([*lines, *map("\t".join, rows), ""]))
    return "\n".join(blocks)


def table_rows(sentences: Sequence[Sentence], keys: Keys) -> Iterator[Sequence[str]]:
    layers = layers_of(sentences)
    marked = [PREDICTED] if any(sentence.predicted for sentence in sentences) else []
    yield ["sentence", "token", *layers, *keys, *marked]
    for sentence in sentences:
        mark = [" ".join(sentence.predicted or ())] if marked else []
        yield from ((sentence.id, *row, *mark) for row in token_rows(sentence, layers, keys))


def layers_of(sentences: Sequence[Sentence]) -> list[str]:
    return [layer for layer in LAYERS if all(getattr(s, layer) is not None for s in sentences)]


def token_rows(
    sentence: Sentence, layers: Sequence[str], keys: Keys, empty: str = ""
) -> Iterator[tuple[str, ...]]:
    labels = (sentence.written(layer) or () for layer in layers)
    extra = ([cell or empty for cell in extra_cells(sentence, *key)] for key in keys.items())
    return zip(sentence.tokens, *labels, *extra, strict=True)


def _with_sentence_values(drafts: list[Draft], keys: Iterable[str]) -> list[Draft]:
    """A column that never changes within a sentence, such as the speaker, gives it one value."""
    if any(len(draft.tokens) > 1 for draft in drafts):
        for key in keys:
            if all(len(set(draft.extra[key])) == 1 for draft in drafts):
                for draft in drafts:
                    draft.extra[key] = draft.extra[key][0]
    return drafts


def _without_comments(rows: Iterable[Row], comments: dict[int, list[str]]) -> Iterator[Row]:
    """Hashtags are tokens, so a `#` alone makes no comment. `comments` gets them by the
    number of the row that follows."""
    inside, found = 0, list[str]()
    for number, cells in rows:
        first = cells[0] if cells else ""
        if inside >= 2 and first > ".":  # most rows: past the comments, and no -DOCSTART-
            yield number, cells
            continue
        if first.startswith("-DOCSTART-"):
            cells = []
        elif inside < 2 and first.startswith("#"):  # the row before it may be a header
            line = " ".join(cells)
            if _METADATA.match(line) or (len(cells) == 1 and first.startswith("# ")):
                found.append(line)
                continue
        if cells and found:
            comments[number], found = found, []
        inside = inside + 1 if cells else 0
        yield number, cells


def _fitted(rows: Iterable[Row], layout: Layout, path: Path) -> Iterator[Row]:
    """One cell a column. Only a language label, an id or what is skipped may be left out."""
    roles, width = layout.roles, len(layout.roles)
    header = [plain(name) for name in layout.header]
    for number, cells in rows:
        # Files that were joined repeat their header.
        if header and cells and cells[-1] == layout.header[-1] and [*map(plain, cells)] == header:
            cells = []
        elif cells and len(cells) != width:
            if len(cells) > width or not {"lang", "sentence", "text", SKIP}.issuperset(
                roles[len(cells) :]
            ):
                raise InputError(
                    f"{path}, line {number}: {len(cells)} column(s) where {width} were expected "
                    f"({','.join(roles)}). Correct the line, or name the columns with --columns."
                )
            cells = cells + [""] * (width - len(cells))
        yield number, cells


def _blocks(rows: Iterable[Row], roles: list[str], path: Path) -> Iterator[tuple[str, list[Row]]]:
    """An empty id cell continues the sentence above."""
    id_at = roles.index("sentence") if "sentence" in roles else None
    token_at = roles.index("token")
    name, block = "", list[Row]()
    for row in rows:
        cells = row[1]
        own = cells[id_at].strip() or name if cells and id_at is not None else name
        if block and (own != name or not (cells or name)):
            yield name, block
            block = []
        name = own
        if cells:
            block.append(row)
            if len(block) > MAX_SENTENCE_TOKENS:
                raise too_long(f"{path}, line {block[0][0]}")
            if "\n" in cells[token_at]:
                raise InputError(
                    f"{path}, line {row[0]}: a token runs over several lines. "
                    'Is a quote unclosed? Write the token " as """".'
                )
    if block:
        yield name, block


def _texts(
    rows: Iterable[Row], layout: Layout, names: list[str], naming: Naming
) -> Iterator[Draft]:
    roles = naming.order or [naming.role(name) for name in names]
    label_at = next((roles.index(role) for role in (TAG, CLASS) if role in roles), None)
    for number, cells in rows:
        row = dict(zip(layout.roles, cells, strict=False))
        if cells:
            draft = Draft.of_text(row.get("sentence", "").strip(), number, row["text"])
            draft.extra = {key: cells[i] for i, key in layout.extra.items()} | draft.extra
            if label_at is not None:
                draft.label = cells[label_at].strip() or None
                if names[label_at] == "label":
                    draft.extra.pop("label", None)
            yield draft
