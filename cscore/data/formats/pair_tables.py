"""CSV and TSV with an entailment pair, or a prediction for one, on each row."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from cscore.data.formats.cells import Row
from cscore.data.formats.extras import Keys, column_names, extra_cells
from cscore.data.formats.layout import HEADER_WITHIN, find_header
from cscore.data.formats.names import Naming
from cscore.data.records import Pair
from cscore.errors import InputError


def table_objects(
    rows: Iterator[Row], path: Path, naming: Naming, needed: set[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row by column name. Of two columns with one name the first counts: GLUECoS's test
    layout has each text twice."""
    filled = [row for row in rows if row[1]]
    header = find_header(filled[:HEADER_WITHIN], naming, needed)
    if filled and not (header or naming.order):
        raise InputError(
            f"{path}, line {filled[0][0]}: no header row names the {' and '.join(sorted(needed))} "
            "columns. Add one, or give --columns by position (premise,hypothesis,label) "
            "or by header (premise=Scene)."
        )
    start, written = header or (0, [])
    names = naming.order or column_names(written)
    for number, cells in filled:
        if number <= start or cells == written:
            continue
        if len(cells) > len(names):
            raise InputError(
                f"{path}, line {number}: {len(cells)} columns where {len(names)} were expected. "
                "Put quotes around a cell that holds the delimiter."
            )
        row: dict[str, str] = {}
        for i, name in enumerate(names):
            row.setdefault(name, cells[i] if i < len(cells) else "")
        yield number, row


def pair_rows(pairs: Sequence[Pair], keys: Keys) -> Iterator[Sequence[str]]:
    yield ("id", "premise", "hypothesis", "label", *keys)
    for pair in pairs:
        extra = (extra_cells(pair, key, per_token=False)[0] for key in keys)
        yield (pair.id, pair.premise, pair.hypothesis, pair.label or "", *extra)
