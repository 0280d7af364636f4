"""Mixing in each group of a corpus: by speaker, topic, year or any other column."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean
from typing import Any

import scipy

from cscore.data.records import LAYERS, Sentence, languages_of
from cscore.errors import InputError, some
from cscore.text.languages import NEUTRAL
from cscore.text.mixing import cmi, mixing_statistics
from cscore.text.switch_points import SwitchRule, switch_points

MIN_SENTENCES = 5
_COMMONEST = 10
_EVEN_MIX = 50


def grouped(sentences: Sequence[Sentence], column: str) -> dict[str, list[Sentence]]:
    """The sentences by their value in a column, the largest group first. Empty cells give ''."""
    groups = defaultdict(list)
    for sentence, value in zip(sentences, _values(sentences, column), strict=True):
        for name, part in _parts(sentence, value):
            groups[name].append(part)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def with_sources(sentences: Sequence[Sentence], column: str) -> list[Sentence]:
    """Use each sentence's value in a column as its source, ignoring case."""
    named = []
    for sentence, value in zip(sentences, _values(sentences, column), strict=True):
        names = {name.casefold() for name, _ in _parts(sentence, value)} - {""}
        if len(names) != 1:
            raise InputError(f"sentence {sentence.id}: give it one value in the column {column}.")
        named.append(sentence.with_source(names.pop()))
    return named


def _values(sentences: Sequence[Sentence], column: str) -> list[Any]:
    rows = [{**(s.extra or {}), **({"label": s.label} if s.label else {})} for s in sentences]
    columns = dict.fromkeys(key for row in rows for key in row)
    alike = [key for key in columns if key.casefold() == column.strip().casefold()]
    if not alike:
        remedy = f"Use one of: {some(columns, 20)}" if columns else "Add a column such as speaker"
        raise InputError(f"Cannot group by {column[:40]!r}. {remedy}.")
    key = column if column in columns else alike[0]
    return [row.get(key) for row in rows]


def describe_group(sentences: Sequence[Sentence], rule: SwitchRule) -> dict[str, Any]:
    layers = languages_of(sentences)
    spoken = Counter(code for codes in layers for code in codes if code != NEUTRAL)
    places = defaultdict(list)
    for sentence in sentences:
        for point in switch_points(sentence.lang or (), rule):
            places[point.direction].append((sentence, point.index))
    directions = sorted(places, key=lambda direction: -len(places[direction]))
    indexes = [index for index in map(cmi, layers) if index is not None]
    return {
        "sentences": len(sentences),
        "tokens": sum(len(sentence.tokens) for sentence in sentences),
        "labels": dict(Counter(s.label for s in sentences if s.label).most_common()),
        "shares": {code: count / spoken.total() for code, count in spoken.most_common()},
        "switches": {direction: len(places[direction]) for direction in directions},
        "mixing": mixing_statistics(layers) | {"cmi_ci": cmi_interval(indexes)},
        "at_switches": {direction: _commonest(places[direction]) for direction in directions},
    }


def cmi_interval(indexes: Sequence[float]) -> list[float] | None:
    """Student's 95% interval for the mean of sentences' CMIs, or None from too few.

    As in a score's interval, half an unmixed and half an evenly mixed sentence are added. Without
    them, a group that happens to have no mixed sentence would seem certain never to mix.
    """
    if (size := len(indexes)) < MIN_SENTENCES:
        return None
    middle = (sum(indexes) + _EVEN_MIX / 2) / (size + 1)
    squares = sum((index - middle) ** 2 for index in indexes)
    squares += (middle**2 + (_EVEN_MIX - middle) ** 2) / 2
    reach = float(scipy.special.stdtrit(size - 1, 0.975) * (squares / size / (size + 1)) ** 0.5)
    low, high = sorted((middle, fmean(indexes)))
    return [max(0.0, low - reach), min(100.0, high + reach)]


def _parts(sentence: Sentence, value: Any) -> Iterator[tuple[str, Sentence]]:
    """The sentence with its group's name. With a value for each token, it is cut where that
    changes."""
    if not isinstance(value, list | tuple) or len(value) != len(sentence.tokens):
        yield _name(value), sentence
        return
    names = [*map(_name, value)]
    if not any(names[1:]):  # written once, on the sentence's first row
        yield "".join(names), sentence
        return
    end = 0
    for name, run in groupby(names):
        part = slice(end, end := end + len(list(run)))
        lang, pos, ner = ((tags := getattr(sentence, x)) and tags[part] for x in LAYERS)
        yield name, Sentence(sentence.id, sentence.tokens[part], lang, pos, ner, sentence.label)


def _name(value: Any) -> str:
    # A table turns the year 2024 into 2024.0, and an empty cell into NaN, the one unequal value.
    if value is None or value != value or value in ("_", []):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _commonest(places: Sequence[tuple[Sentence, int]]) -> dict[str, dict[str, int]]:
    """The words and tags with which the new language starts."""
    counts = {
        "words": Counter(s.tokens[i].lower() for s, i in places),
        "pos": Counter(s.pos[i] for s, i in places if s.pos),
        "ner": Counter(s.ner[i] for s, i in places if s.ner),
    }
    return {
        key: dict(counter.most_common(_COMMONEST)) for key, counter in counts.items() if counter
    }
