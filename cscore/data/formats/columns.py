"""Tables with a token a row: column files, CSV and TSV.

A sentence ends where its id changes or, without an id column, at a blank row.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cscore.data.formats.cells import as_text
from cscore.data.formats.drafts import MAX_SENTENCE_TOKENS, Draft, too_long
from cscore.data.formats.extras import IN_COMMENTS, Keys, comment_lines, extra_cells, read_comments
from cscore.data.formats.layout import Layout
from cscore.data.formats.names import SKIP, TAG
from cscore.data.formats.table import Entry, Table
from cscore.data.records import LAYERS, PREDICTED, Sentence
from cscore.errors import InputError, warn

_USUAL_SENTENCE = 30


def token_drafts(table: Table, layout: Layout) -> Iterator[Draft]:
    token, label = layout.name("token") or "", layout.name(TAG)
    layers = {layer: name for layer in LAYERS if (name := layout.name(layer))}
    used = ("token", "sentence", SKIP, *LAYERS)
    carried = [name for name, role in layout.roles.items() if role not in used]
    drafts, count = [], 0
    for name, block in _blocks(table, layout.name("sentence"), [token, *layers.values()]):
        lines, rows = zip(*block, strict=True)
        tokens = [word.strip() or word for word in _column(rows, token)]
        if broken := [line for line, word in zip(lines, tokens, strict=True) if "\n" in word]:
            raise InputError(
                f"{table.at} {broken[0]}: a token runs over several lines. "
                'Is a quote unclosed? Write the token " as """".'
            )
        extra = read_comments(table.comments.pop(lines[0], ()))
        extra |= {key: _column(rows, key) for key in carried}
        labels: dict[str, Sequence[str]] = {x: _column(rows, key) for x, key in layers.items()}
        draft = Draft(name or extra.pop("sent_id", "").strip(), lines, tokens, labels, extra)
        if label and len(own := {cell.strip() for cell in extra[label]} - {""}) == 1:
            draft.own["label"] = own.pop()
        drafts.append(draft)
        count += 1
        if not carried:
            yield drafts.pop()
    yield from _with_sentence_values(drafts, carried)
    unsplit = count == 1 and table.header and not layout.name("sentence")
    if unsplit and (table.kind != "columns" or carried) and len(lines) > _USUAL_SENTENCE:
        warn(
            f"{table.at} {lines[0]}: all {len(lines):,} rows read as one sentence. Put a blank row "
            "between sentences, or name the column of their ids with --columns sentence=NAME."
        )


def format_columns(sentences: Sequence[Sentence], keys: Keys) -> str:
    """Tabs, under a header. Ids are written only where they are not 1, 2, 3 and so on."""
    layers = layers_of(sentences)
    columns = {key: True for key, per_token in keys.items() if per_token and key not in IN_COMMENTS}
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


def _column(rows: Iterable[dict[str, Any]], name: str) -> list[str]:
    return [cell if type(cell := row.get(name)) is str else as_text(cell) for row in rows]


def _with_sentence_values(drafts: list[Draft], keys: Iterable[str]) -> list[Draft]:
    """A column that never changes within a sentence, such as the speaker, gives it one value."""
    for key in keys:
        if key not in IN_COMMENTS and all(len(set(draft.extra[key])) == 1 for draft in drafts):
            for draft in drafts:
                draft.extra[key] = draft.extra[key][0]
    return drafts


def _blocks(table: Table, ids: str | None, own: list[str]) -> Iterator[tuple[str, list[Entry]]]:
    """An empty id continues the sentence above. A row with no token and no label is blank."""
    name, block = "", list[Entry]()
    for number, row in table.rows():
        filled = row.get(own[0]) or any(as_text(row.get(key)) for key in own)
        current = as_text(row.get(ids)).strip() or name if ids else name
        if block and (current != name or not (filled or name)):
            yield name, block
            block = []
        name = current
        if filled:
            block.append((number, row))
            if len(block) > MAX_SENTENCE_TOKENS:
                raise too_long(f"{table.at} {block[0][0]}")
    if block:
        yield name, block
