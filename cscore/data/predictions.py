"""Reading predictions, from a corpus file or from a file of labels alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from cscore.data.formats.names import (
    LABEL,
    ColumnSpec,
    Origin,
    ReadOptions,
    origin_and_role,
    plain,
    role_of,
)
from cscore.data.formats.roles import find_roles, folded, holds_labels, label_columns, named_roles
from cscore.data.formats.sentences import Draft, cleaned
from cscore.data.formats.table import Table, as_text
from cscore.data.labels import NOT_FOUND, PAIR_LABELS, entity_label
from cscore.data.reading import pair_rows, read_table, require_data, sentences_in
from cscore.data.records import CLASSIFY, PREDICTED, Pair, Sentence, SentenceTask, Verdict
from cscore.errors import InputError, some

# Maps a predicted label to its name in the gold data.
LabelMap = Mapping[str, str] | None


def read_predictions(
    path: str | Path,
    gold: Sequence[Sentence],
    *,
    task: SentenceTask,
    columns: ColumnSpec = None,
    languages: Mapping[str, str] | None = None,
    lang_key: str | None = None,
    labels: LabelMap = None,
) -> list[Sentence]:
    """Read predicted tags, and never the gold ones beside them. A file of labels alone, one a
    line, gets its tokens from `gold`. `labels` renames them: `{"LABEL_0": "NOUN"}`."""
    return predictions_in(path, gold, ReadOptions.of(task, columns, languages, lang_key), labels)


def read_verdicts(
    path: str | Path,
    gold: Sequence[Pair] = (),
    *,
    columns: ColumnSpec = None,
    labels: LabelMap = None,
) -> list[Verdict]:
    """Read entailment predictions: objects or a table with `label`, or one label a line. A column
    that only repeats `gold` is refused. `labels` renames them: `{"LABEL_0": "entailment"}`."""
    return predictions_in(path, gold, ReadOptions.of("nli", columns), labels)


def renaming(labels: LabelMap, *, entities: bool = False) -> Callable[[str], str]:
    """A function that renames a label, ignoring case. With `entities`, a type like PER is
    enough."""
    names = {old.strip().lower(): new.strip() for old, new in (labels or {}).items()}

    def rename(label: str) -> str:
        prefix, _, kind = (spelling := label.strip().lower()).partition("-")
        if entities and spelling not in names and kind in names:
            return "O" if names[kind].upper() == "O" else f"{prefix.upper()}-{names[kind]}"
        return names.get(spelling, label)

    return rename


def predictions_in(
    path: Any,
    gold: Sequence[Any],
    options: ReadOptions,
    labels: LabelMap = None,
    *,
    inherited: bool = False,
    is_gold_file: bool = False,
) -> list[Any]:
    """Find the column of predictions, and refuse one that only repeats the gold labels. With
    `inherited`, the options' columns were named for the gold file and apply only where they fit."""
    role = options.layer or LABEL
    gold_labels = [label for item in gold if (label := getattr(item, role))]
    known = sorted(
        {*gold_labels} if role == LABEL else {tag for tags in gold_labels for tag in tags}
    )
    options = replace(options, rename=_checked_renaming(role, labels, known))
    table = read_table(path, options)
    is_column = len(table.names) == 1 and table.kind not in ("objects", "corpus")
    if table.kind == "lines" or (is_column and not table.comments):
        return _label_lines(table, gold, options, known)
    if inherited:
        present = set(map(plain, table.names))
        width = max((len(row) for _, row in table.first), default=0)
        named = {name: given for name, given in options.named.items() if plain(name) in present}
        misfit = role == LABEL and (table.header or width != len(options.order))
        options = replace(options, named=named, order=() if misfit else options.order)
    named = named_roles(table, options)
    origins = label_columns(table, options, named, known)
    given = [name for name in origins if named.get(name) in (role, LABEL) and not inherited]
    candidates = given[:1] or _likely_predictions(table, origins, role, known)
    if len(candidates) > 1:
        raise _refusal(table, options, origins, "has several columns of labels")
    if is_gold_file and len(origins) < 2:
        raise InputError(
            f"{table.source}: is the gold file, and has no second column of labels. "
            "Name the file that has the predictions."
        )
    if not candidates:
        return _read_items(table, gold, options)
    [chosen] = candidates
    named = {name: r for name, r in named.items() if name not in origins} | {chosen: role}
    items = _read_items(table, gold, replace(options, named=named, order=()))
    if len(origins) > 1 and origins[chosen] > Origin.LABEL and options.task != "nli":
        if inherited and role in (items[0].predicted or ()) and chosen != f"predicted_{role}":
            problem = f"has both a tagger's {role} labels and {chosen!r}"
            raise _refusal(table, options, origins, problem)
        # A tagger's note on what it predicted says nothing of a column that was added later.
        items = [replace(item, predicted=None) for item in items]
    others = [name for name in origins if name != chosen]
    if not gold_labels:  # the column's name must tell
        copied = origins[chosen] < Origin.NOTHING and Origin.PREDICTED in map(origins.get, others)
    else:  # faultless predictions repeat the gold labels too, but stand beside them
        twins = [folded(table.values(n), role) for n in others if origins[n] <= origins[chosen]]
        copied = bool(others or origins[chosen] == Origin.GOLD) and _repeats_gold(items, gold, role)
        copied = copied and folded(table.values(chosen), role) not in twins
    if copied:
        problem = f"{chosen!r} holds the gold labels, so it is not scored"
        raise _refusal(table, options, origins, problem)
    is_guess = not given and origins[chosen] != Origin.PREDICTED and PREDICTED not in table.names
    rivals = _new_columns(table, gold, known) if is_guess and gold_labels and not others else []
    if rivals and _repeats_gold(items, gold, role):
        problem = f"{chosen!r} is the same as the gold labels"
        raise _refusal(table, options, [chosen, *rivals], problem)
    return items


def _new_columns(table: Table, gold: Sequence[Any], known: list[str]) -> list[str]:
    """The columns that the gold data lacks and that may hold labels under other names."""
    names = set(table.names) - {"evidence", *(key for item in gold for key in item.extra or ())}
    unknown = [name for name in table.names if name in names and not role_of(name)]
    return [name for name in unknown if 0 < len(set(table.values(name))) <= len(known)]


def _likely_predictions(
    table: Table, found: dict[str, Origin], role: str, known: list[str]
) -> list[str]:
    predicted = [name for name in found if found[name] == Origin.PREDICTED]
    fitting = [name for name in predicted if holds_labels(table, name, role, known)]
    return fitting or predicted or [n for n in found if found[n] != Origin.GOLD] or list(found)


def _refusal(table: Table, options: ReadOptions, found: Iterable[str], problem: str) -> InputError:
    how = ", by position" if options.order else f" {options.layer or LABEL}=NAME"
    return InputError(
        f"{table.source}: {problem}. There are labels under {some(found, 12)}. "
        f"Say which are the predictions with --pred-columns{how}."
    )


def _checked_renaming(wanted: str, labels: LabelMap, known: list[str]) -> Callable[[str, str], str]:
    """Rename labels during reading, which would otherwise refuse `LABEL_0` as an entity."""
    rename = renaming(labels, entities=wanted == "ner")

    @cache
    def checked(role: str, label: str) -> str:
        name = rename(label) if role == wanted else label
        if role == wanted == "ner" and name.strip() and not entity_label(name):
            raise InputError(
                f"{name[:40]!r} is not an entity label, such as "
                f"{some(known or ['O', 'B-TYPE', 'I-TYPE'])}. Correct it, or map it "
                f"with --labels {label[:40]}=LABEL (in Python, `labels`)."
            )
        return name

    return checked


def _read_items(table: Table, gold: Sequence[Any], options: ReadOptions) -> list[Any]:
    roles = find_roles(table, options)
    if options.layer or roles.column("token") or roles.column("text"):
        return sentences_in(table, roles, options).items
    verdicts = []
    for number, texts, _ in pair_rows(table, roles, options):
        if LABEL not in texts:
            raise InputError(f'{table.at} {number}: "label" is missing. Give each prediction one.')
        premise, hypothesis = texts.get("premise"), texts.get("hypothesis")
        verdicts.append(Verdict(texts.get("id"), texts[LABEL], None, None, premise, hypothesis))
    return _for_task(verdicts, table, gold, options)


def _for_task(
    verdicts: list[Verdict], table: Table, gold: Sequence[Any], options: ReadOptions
) -> list[Any]:
    """Turn labels into the task's records. A classifier's get their tokens from `gold`, by id or
    else in order. A pair's unknown label is kept, for scoring to judge."""
    require_data(verdicts, table)
    if options.task != CLASSIFY:
        return [replace(v, label=PAIR_LABELS.get(v.label.lower(), v.label)) for v in verdicts]
    by_id = {sentence.id: sentence for sentence in gold}
    if not all(verdict.id for verdict in verdicts):
        _check_count(len(verdicts), table, gold, "Write a label for each, or give their ids.")
    elif unknown := [str(verdict.id) for verdict in verdicts if verdict.id not in by_id]:
        raise InputError(
            f"{table.source}: no gold sentence has the id {some(unknown)}. Use the gold file's ids."
        )
    found = ((by_id.get(v.id) or gold[i], v.label) for i, v in enumerate(verdicts))
    return [Sentence(s.id, s.tokens, label=label) for s, label in found]


def _label_lines(
    table: Table, gold: Sequence[Any], options: ReadOptions, known: list[str]
) -> list[Any]:
    """Read a file with one label a line, perhaps under a header such as `prediction`."""
    assert options.rename
    role, rename, column = options.layer or LABEL, options.rename, table.names[-1:]
    lines = [(0, as_text(cell)) for cell in table.header if table.kind != "lines"]
    lines += [(n, as_text(row.get(*column)).strip()) for n, row in table.rows() if column]
    first = next((line for line in lines if line[1]), (0, ""))
    is_label = first[1].lower() in map(str.lower, known) or (
        role == LABEL and rename(role, first[1]) != first[1]
    )
    if origin_and_role(first[1])[1] in (role, LABEL) and not is_label:
        lines.remove(first)
    if role == LABEL:
        verdicts = [Verdict(None, rename(role, label)) for _, label in lines if label]
        return _for_task(verdicts, table, gold, options)
    blocks = [list(block) for filled, block in groupby(lines, lambda x: bool(x[1])) if filled]
    blocks = [block for block in blocks if block[0][1] != NOT_FOUND]
    _check_count(
        len(blocks), table, gold, "Write a label a line, and a blank line between sentences."
    )
    drafts = []
    for sentence, block in zip(gold, blocks, strict=True):
        try:
            layer: Any = {role: tuple(rename(role, label) for _, label in block)}
            tagged = Sentence(sentence.id, sentence.tokens, **layer)
        except InputError as error:
            raise InputError(f"{table.at} {block[0][0]}: {error}") from error
        drafts.append(Draft([number for number, _ in block], {}, tagged))
    return cleaned(drafts, table.at, options).items


def _check_count(count: int, table: Table, gold: Sequence[Any], remedy: str) -> None:
    if count != len(gold):
        raise InputError(
            f"{table.source}: has labels for {count:,} sentences, but the gold data has "
            f"{len(gold):,}. {remedy}"
        )


def _repeats_gold(items: Sequence[Any], gold: Sequence[Any], role: str) -> bool:
    """Whether every prediction equals the gold labels of its tokens, id, hypothesis or position."""
    if isinstance(items[0], Sentence):
        truth = {(s.tokens, getattr(s, role)) for s in gold}
        return all((s.tokens, getattr(s, role)) in truth for s in items)
    truth = {(key, pair.label) for pair in gold for key in (pair.id, pair.hypothesis)}
    places = [pair.id for pair in gold] + [""] * len(items)
    rows = zip(items, places, strict=False)
    return all((v.id or v.hypothesis or place, v.label) in truth for v, place in rows)
