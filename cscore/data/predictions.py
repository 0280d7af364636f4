"""Any model's predictions: a corpus file, or the bare labels that leaderboards take."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from cscore.data.formats.names import (
    LABEL,
    Columns,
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
from cscore.data.reading import pair_texts, require_data, sentences_in, table_of
from cscore.data.records import CLASSIFY, PREDICTED, Pair, Sentence, SentenceTask, Verdict
from cscore.errors import InputError, some

# The gold data's name for a predicted label.
Labels = Mapping[str, str] | None


def read_predictions(
    path: str | Path,
    gold: Sequence[Sentence],
    *,
    task: SentenceTask,
    columns: Columns = None,
    languages: Mapping[str, str] | None = None,
    lang_key: str | None = None,
    labels: Labels = None,
) -> list[Sentence]:
    """Read predicted tags, and never the gold ones beside them. A file of labels alone, one a
    line, gets its tokens from `gold`. `labels` renames them: `{"LABEL_0": "NOUN"}`."""
    return predictions_in(path, gold, ReadOptions.of(task, columns, languages, lang_key), labels)


def read_verdicts(
    path: str | Path, gold: Sequence[Pair] = (), *, columns: Columns = None, labels: Labels = None
) -> list[Verdict]:
    """Read entailment predictions: objects or a table with `label`, or one label a line. A column
    that only repeats `gold` is refused. `labels` renames them: `{"LABEL_0": "entailment"}`."""
    return predictions_in(path, gold, ReadOptions.of("nli", columns), labels)


def renaming(labels: Labels, *, entities: bool = False) -> Callable[[str], str]:
    """A function that renames a label, in any case. Of `entities`, the type alone may be given."""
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
    labels: Labels = None,
    *,
    inherited: bool = False,
    is_gold_file: bool = False,
) -> list[Any]:
    """With `borrowed`, the columns were named for the gold file, and count only where they fit."""
    role = options.layer or LABEL
    answers = [answer for item in gold if (answer := getattr(item, role))]
    known = sorted({*answers} if role == LABEL else {tag for tags in answers for tag in tags})
    options = replace(options, rename=_checked_renaming(role, labels, known))
    table = table_of(path, options)
    is_column = len(table.names) == 1 and table.kind not in ("objects", "corpus")
    if table.kind == "lines" or (is_column and not table.comments):
        return _bare(table, gold, options, known)
    if inherited:
        present, width = (
            set(map(plain, table.names)),
            max(len(row) for _, row in table.first or [(0, {})]),
        )
        named = {name: given for name, given in options.named.items() if plain(name) in present}
        misfit = role == LABEL and (table.header or width != len(options.order))
        options = replace(options, named=named, order=() if misfit else options.order)
    named = named_roles(table, options)
    found = label_columns(table, options, named, known)
    given = [name for name in found if named.get(name) in (role, LABEL) and not inherited]
    candidates = given[:1] or _likely_predictions(table, found, role, known)
    if len(candidates) > 1:
        raise _refusal(table, options, found, "has several columns of labels")
    if is_gold_file and len(found) < 2:
        raise InputError(
            f"{table.source}: is the gold file, and has no second column of labels. "
            "Name the file that has the predictions."
        )
    if not candidates:
        return _items(table, gold, options)
    [chosen] = candidates
    named = {name: r for name, r in named.items() if name not in found} | {chosen: role}
    items = _items(table, gold, replace(options, named=named, order=()))
    if len(found) > 1 and found[chosen] > Origin.LABEL and options.task != "nli":
        if inherited and role in (items[0].predicted or ()) and chosen != f"predicted_{role}":
            problem = f"has both a tagger's {role} labels and {chosen!r}"
            raise _refusal(table, options, found, problem)
        # A tagger's note on what it predicted says nothing of a column that was added later.
        items = [replace(item, predicted=None) for item in items]
    others = [name for name in found if name != chosen]
    if not answers:  # the column's name must tell
        copied = found[chosen] < Origin.NOTHING and Origin.PREDICTED in map(found.get, others)
    else:  # faultless predictions repeat the gold labels too, but stand beside them
        twins = [folded(table.values(n), role) for n in others if found[n] <= found[chosen]]
        copied = bool(others or found[chosen] == Origin.GOLD) and _repeat(items, gold, role)
        copied = copied and folded(table.values(chosen), role) not in twins
    if copied:
        problem = f"{chosen!r} holds the gold labels, so it is not scored"
        raise _refusal(table, options, found, problem)
    is_guess = not given and found[chosen] != Origin.PREDICTED and PREDICTED not in table.names
    rivals = _new_columns(table, gold, known) if is_guess and answers and not others else []
    if rivals and _repeat(items, gold, role):
        problem = f"{chosen!r} is the same as the gold labels"
        raise _refusal(table, options, [chosen, *rivals], problem)
    return items


def _new_columns(table: Table, gold: Sequence[Any], known: list[str]) -> list[str]:
    """Those that the gold data lacks, and that may be labels under other names."""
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


def _checked_renaming(wanted: str, labels: Labels, known: list[str]) -> Callable[[str, str], str]:
    """Renaming goes before the checks of reading, which `LABEL_0` would fail as an entity."""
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


def _items(table: Table, gold: Sequence[Any], options: ReadOptions) -> list[Any]:
    roles = find_roles(table, options)
    if options.layer or roles.column("token") or roles.column("text"):
        return sentences_in(table, roles, options).items
    verdicts = []
    for number, row in (entry for entry in table.rows() if entry[1]):
        texts, _ = pair_texts(row, roles, options)
        if LABEL not in texts:
            raise InputError(f'{table.at} {number}: "label" is missing. Give each prediction one.')
        premise, hypothesis = texts.get("premise"), texts.get("hypothesis")
        verdicts.append(Verdict(texts.get("id"), texts[LABEL], None, None, premise, hypothesis))
    return _for_task(verdicts, table, gold, options)


def _for_task(
    verdicts: list[Verdict], table: Table, gold: Sequence[Any], options: ReadOptions
) -> list[Any]:
    """A classifier's labels get their tokens from `gold`, by id or else in order. A label that no
    pair can have is kept: scoring tells a slip from another name."""
    require_data(verdicts, table)
    if options.task != CLASSIFY:
        return [replace(v, label=PAIR_LABELS.get(v.label.lower(), v.label)) for v in verdicts]
    by_id = {sentence.id: sentence for sentence in gold}
    if not all(verdict.id for verdict in verdicts):
        _check_count(len(verdicts), table, gold, "Write a label for each, or give their ids.")
    elif unknown := [str(verdict.id) for verdict in verdicts if verdict.id not in by_id]:
        raise InputError(f"{table.source}: no gold sentence has the id {some(unknown)}.")
    found = ((by_id.get(v.id) or gold[i], v.label) for i, v in enumerate(verdicts))
    return [Sentence(s.id, s.tokens, label=label) for s, label in found]


def _bare(table: Table, gold: Sequence[Any], options: ReadOptions, known: list[str]) -> list[Any]:
    """Labels alone, one a line, and perhaps under a name such as `prediction`."""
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
            bare = Sentence(sentence.id, sentence.tokens, **layer)
        except InputError as error:
            raise InputError(f"{table.at} {block[0][0]}: {error}") from error
        drafts.append(Draft([number for number, _ in block], {}, bare))
    return cleaned(drafts, table.at, options).items


def _check_count(count: int, table: Table, gold: Sequence[Any], remedy: str) -> None:
    if count != len(gold):
        raise InputError(
            f"{table.source}: has labels for {count:,} sentences, but the gold data has "
            f"{len(gold):,}. {remedy}"
        )


def _repeat(items: Sequence[Any], gold: Sequence[Any], role: str) -> bool:
    """Whether each has the gold labels of its tokens, or of its id, its hypothesis or its place."""
    if isinstance(items[0], Sentence):
        truth = {(s.tokens, getattr(s, role)) for s in gold}
        return all((s.tokens, getattr(s, role)) in truth for s in items)
    truth = {(key, pair.label) for pair in gold for key in (pair.id, pair.hypothesis)}
    places = [pair.id for pair in gold] + [""] * len(items)
    rows = zip(items, places, strict=False)
    return all((v.id or v.hypothesis or place, v.label) in truth for v, place in rows)
