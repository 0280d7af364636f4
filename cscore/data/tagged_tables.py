"""A table in, and the same table out, with columns for what a model predicted."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Literal

from cscore.data.formats.cells import as_number
from cscore.data.formats.drafts import Draft, assemble
from cscore.data.formats.names import TAG, Naming, plain
from cscore.data.formats.table import Table, column_names
from cscore.data.reading import Parsed
from cscore.data.records import LAYERS, NO_ANSWER, PREDICTED, Sentence
from cscore.data.schemes import from_iob1
from cscore.data.stored import row_of
from cscore.data.streaming import draft_chunks
from cscore.errors import InputError
from cscore.text.languages import NEUTRAL
from cscore.text.mixing import cmi
from cscore.text.switch_points import switch_points

Rows = Literal["post", "token"]
Chunks = Iterable[list[Sentence]]
Values = dict[str, Any]
# An input row, and what is added to it: one set of values, or one for each token.
Tagged = tuple[Draft, list[Values]]


def tagged_table(
    frame: Any,
    annotate: Callable[[list[Sentence]], Sequence[Sentence]],
    *,
    text: str | None = None,
    rows: Rows = "post",
) -> Any:
    """A copy of a DataFrame with the predictions for its `text` column, a row a post or a token."""
    if rows not in ("post", "token"):
        raise InputError(f"rows is post or token, not {rows!r}.")
    names = column_names([str(name) for name in frame.columns])
    if text is not None and str(text) not in names:
        raise InputError(f"The table has no column {text!r}; it has {', '.join(names)}.")
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    # Lists from Parquet are arrays in pandas.
    cells = ([c.tolist() if hasattr(c, "tolist") else c for c in row] for row in cells)
    entries = enumerate((dict(zip(names, row, strict=True)) for row in cells), start=1)
    naming = Naming(picked={} if text is None else {str(text): "text"})
    parsed = Parsed.of(Table.of_objects(entries, "The table, row"), naming, {})
    if parsed.table is None:
        raise InputError("The table has a token a row. Give it a text a row.")
    chunks = tagged_rows(parsed, lambda given: (list(annotate(c)) for c in given), {}, rows)
    added = [(d.line() - 1, values) for chunk in chunks for d, own in chunk for values in own]
    result = frame.iloc[[position for position, _ in added]].copy()
    for name in added[0][1] if added else ():
        result[name] = _array([own[name] for _, own in added])
    return result


def as_rows(sentences: Sequence[Sentence], at: str) -> Parsed:
    """A corpus as a table with a sentence a row."""
    rows = enumerate(map(row_of, sentences), start=1)
    return Parsed.of(Table.of_objects(rows, at), Naming(), {})


def tagged_rows(
    parsed: Parsed,
    annotate: Callable[[Chunks], Chunks],
    codes: Mapping[str, str],
    rows: Rows,
    *,
    detailed: bool = False,
) -> Iterator[list[Tagged]]:
    """Every row in order, in chunks. A `detailed` post has its offsets and confidence too.
    An added column whose name is taken starts with `predicted_`."""
    waiting: deque[tuple[list[Draft], dict[int, tuple[str, ...]]]] = deque()
    numbers, added = count(1), dict[str, None]()
    roles = parsed.layout.roles
    taken = {"label" if role == TAG else role for role in roles.values() if role in (TAG, *LAYERS)}
    taken |= set(map(plain, roles))
    listed, gold = "token" in roles.values(), parsed.layout.name(TAG)
    kinds = set(map(type, parsed.table.cells(gold))) if parsed.table and gold else set()

    def given() -> Iterator[list[Sentence]]:
        for chunk in draft_chunks(parsed.drafts):
            # Places serve as ids, since rows may repeat theirs.
            filled = (
                Draft(str(i), d.lines, d.tokens, d.labels, d.extra, d.own, d.row)
                for i, d in enumerate(chunk)
                if d.tokens
            )
            items = assemble(filled, parsed.at, codes).items
            # What an earlier model gave has its columns already.
            waiting.append((chunk, {int(s.id): s.predicted for s in items if s.predicted}))
            yield [replace(s, predicted=None) if s.predicted else s for s in items]

    for sentences in annotate(given()):
        (chunk, earlier), tagged = waiting.popleft(), {int(s.id): s for s in sentences}
        found = []
        for i in range(len(chunk)):
            if rows == "token":
                own = _token_values(tagged[i]) if i in tagged else [{}]
                number = next(numbers)
                own = [{"sentence": number} | values for values in own]
            else:
                own = [_post_values(tagged[i], listed, detailed) if i in tagged else {}]
                if "label" in own[0]:
                    own[0]["label"] = _typed(own[0]["label"], kinds - {type(None)})
            for values in own if i in earlier else ():
                values[PREDICTED] = sorted({*values[PREDICTED], *earlier[i]})
            added |= dict.fromkeys(own[0])
            found.append(own)
        here = taken | {plain(name) for name in {n for d in chunk for n in d.row or ()}}
        names = {key: _free(key, here - {PREDICTED}) for key in added}
        yield [
            (draft, [{name: values.get(key) for key, name in names.items()} for values in own])
            for draft, own in zip(chunk, found, strict=True)
        ]


def _typed(label: str, kinds: set[type]) -> Any:
    """The label as a number or a truth value if the table's own are, so that the two compare."""
    if kinds == {bool}:
        return {"true": True, "false": False}.get(str(label).lower(), label)
    return as_number(label) if kinds and kinds <= {int, float} else label


def refreshed(sentence: Sentence) -> Sentence:
    """The sentence with the summaries that an earlier tagging left in it brought up to date."""
    if not (sentence.extra and sentence.offsets):
        return sentence
    new = _summaries(sentence, sentence.predicted or ())
    return replace(sentence, extra={k: new.get(k, v) for k, v in sentence.extra.items()})


def _summaries(sentence: Sentence, layers: Collection[str]) -> Values:
    values: Values = {"entities": _entities(sentence)} if "ner" in layers else {}
    if "lang" in layers:
        spoken = [code for code in sentence.lang or () if code not in (NEUTRAL, NO_ANSWER)]
        index = cmi(spoken)
        values["switches"] = len(switch_points(spoken))
        values["cmi"] = None if index is None else round(index, 2)
        values["main_language"] = max(dict.fromkeys(spoken), key=spoken.count, default=None)
    return values


def _post_values(sentence: Sentence, listed: bool, detailed: bool) -> Values:
    """A row whose tokens are `listed` has them already."""
    values: Values = {} if listed else {"tokens": list(sentence.tokens)}
    layers = [layer for layer in LAYERS if layer in (sentence.predicted or ())]
    values |= {layer: list(sentence.written(layer) or ()) for layer in layers}
    values |= _summaries(sentence, values)
    if detailed and "tokens" in values:
        values["offsets"] = sentence.offsets
    if detailed and sentence.confidence:
        values["confidence"] = sentence.confidence
    return values | _whole(sentence, "label")


def _token_values(sentence: Sentence) -> list[Values]:
    columns: dict[str, Sequence[Any]] = {"token": sentence.tokens}
    if sentence.offsets:
        columns["start"], columns["end"] = zip(*sentence.offsets, strict=True)
    for layer in LAYERS:
        if labels := sentence.written(layer):
            columns[layer] = labels
        if chances := (sentence.confidence or {}).get(layer):
            columns[f"{layer}_confidence"] = chances
    whole = _whole(sentence, "sentence_label")
    return [
        dict(zip(columns, row, strict=True)) | whole for row in zip(*columns.values(), strict=True)
    ]


def _whole(sentence: Sentence, label: str) -> Values:
    predicted = sentence.predicted or ()
    classes = {label: sentence.label, "probability": sentence.probability}
    return (classes if "label" in predicted else {}) | {PREDICTED: list(predicted)}


def _entities(sentence: Sentence) -> list[Values]:
    """`start` and `end` count the characters of the text, where there is one."""
    spans: list[tuple[str, int, int]] = []
    for i, tag in enumerate(from_iob1(sentence.ner or ())):
        if tag not in ("O", NO_ANSWER):
            spans.append((tag[2:], spans.pop()[1] if tag[0] == "I" else i, i))
    found = []
    for label, first, last in spans:
        entity: Values = {"text": " ".join(sentence.tokens[first : last + 1]), "label": label}
        if sentence.offsets and sentence.text:
            start, end = sentence.offsets[first][0], sentence.offsets[last][1]
            entity |= {"text": sentence.text[start:end], "start": start, "end": end}
        found.append(entity)
    return found


def _free(name: str, taken: set[str]) -> str:
    while name in taken:
        name = f"predicted_{name}"
    return name


def _array(values: list[Any]) -> Any:
    """Whole numbers stay whole beside the gaps of empty posts."""
    import pandas

    whole = set(map(type, values)) - {type(None)} == {int}
    return pandas.Series(values, dtype="Int64" if whole else None).array
