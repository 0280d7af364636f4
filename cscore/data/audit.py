"""Describing and auditing a corpus, and reading a stored audit. Findings name items by id."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from operator import eq
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import BaseModel
from rapidfuzz import process
from rapidfuzz.distance import OSA

from cscore.data.compatibility import differing_sources
from cscore.data.duplicates import duplicate_groups, repeated
from cscore.data.groups import describe_group, grouped
from cscore.data.labels import (
    MIN_DUMMY_LABELS,
    class_key,
    dummy_label,
    is_iob1,
    opened_by_inside,
    unknown_message,
)
from cscore.data.reading import records_of
from cscore.data.records import LAYERS, Pair, Sentence, languages_of, merged_labels
from cscore.errors import InputError, some
from cscore.files import read_versioned
from cscore.settings import validated
from cscore.text.languages import NEUTRAL, is_known, unknown_languages
from cscore.text.mixing import mixing_statistics
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule, count_switches

Dataset = Sequence[Sentence] | Sequence[Pair]
FORMAT = 1
_RARE_COUNT = 5
_RARE_SHARE, _RARE_CLASS_SHARE = 0.001, 0.01
_LIKELY_MEANT = 10
_MOST_LABELS_NAMED = 12
_EXAMPLES = 5
_SPREADSHEET_ERRORS = frozenset(("#NAME?", "#VALUE!", "#REF!", "#N/A", "#ERROR!", "#DIV/0!"))
SentenceSets = Mapping[str, Sequence[Sentence]]


@dataclass(frozen=True)
class Finding:
    kind: str
    count: int
    message: str
    examples: tuple[str, ...] = ()


def inspect_corpus(
    data: Dataset | Mapping[str, Dataset], *, rule: SwitchRule = DEFAULT_RULE, by: str | None = None
) -> dict[str, Any]:
    """Describe and audit sentences or pairs. Given splits by name, it also compares them.

    `by` names a column of the sentences, such as `speaker`, to measure mixing in its groups.
    """
    splits: dict[str, Any] = dict(data) if isinstance(data, Mapping) else {"all": data}
    splits = {name: records_of(part, None) for name, part in splits.items()}
    items = [item for part in splits.values() for item in part]
    sizes = {"splits": {name: len(part) for name, part in splits.items()}}
    classes = Counter(item.label for item in items if item.label)
    if items and isinstance(items[0], Pair):
        if by is not None:
            raise InputError("Pairs have no language ids to measure by group. Leave out --by.")
        return {
            "pairs": len(items),
            "premises": len({pair.premise for pair in items}),
            **sizes,
            "labels": _ranked(classes),
            **_reported(_audit_pairs(splits)),
        }
    groups = {} if by is None else grouped(items, by)
    described = {name: describe_group(group, rule) for name, group in groups.items()}
    counts = {x: Counter(tag for s in items for tag in getattr(s, x) or ()) for x in LAYERS}
    labels = {layer: counted for layer, counted in counts.items() if counted}
    return {
        "sentences": len(items),
        "tokens": sum(len(sentence.tokens) for sentence in items),
        **sizes,
        **({"labels": _ranked(classes)} if classes else {}),
        "languages": _ranked(counts["lang"]),
        "tags": {layer: _ranked(counted) for layer, counted in labels.items() if layer != "lang"},
        "switches": _ranked(count_switches(languages_of(items), rule)),
        "mixing": mixing_statistics(languages_of(items)),
        **({"by": by, "groups": described} if groups else {}),
        **_reported(_audit_sentences(splits, labels, groups)),
    }


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(counts.most_common())


def _reported(findings: Iterable[Finding]) -> dict[str, Any]:
    found = [asdict(finding) | {"examples": list(finding.examples)} for finding in findings]
    return {"findings": found, "warnings": [finding["message"] for finding in found]}


class _Audit(BaseModel):
    corpus: str
    sample: bool
    credit: str
    licence: str
    splits: dict[str, int]
    findings: list[dict[str, Any]]


class _SentenceAudit(_Audit):
    sentences: int
    tokens: int


class _PairAudit(_Audit):
    pairs: int
    premises: int


def read_audit(path: Path) -> dict[str, Any]:
    audit = read_versioned(path, FORMAT)
    validated(_PairAudit if "pairs" in audit else _SentenceAudit, audit, source=str(path))
    return audit


def _audit_sentences(
    splits: SentenceSets, labels: Mapping[str, Counter[str]], groups: SentenceSets
) -> Iterator[Finding]:
    """Check sentences. `labels` counts each layer's labels, and `groups` are compared as
    sources."""
    for name, sentences in splits.items():
        where = f"{name}: " if len(splits) > 1 else ""
        for layer in LAYERS:
            tags = (tag for sentence in sentences for tag in getattr(sentence, layer) or ())
            yield from _dummies(tags, f"{where}every {layer} label")
        yield from _dummies((s.label for s in sentences if s.label), f"{where}every label")
        repeats = _repeats(duplicate_groups(sentences), sentences)
        yield from _found(
            "duplicates", repeats, "sentences that nearly repeat an earlier one", where
        )
        yield from _entity_scheme(sentences, where)
    for (first, earlier), (second, later) in combinations(splits.items(), 2):
        flags = repeated(later, among=earlier)
        shared = [sentence.id for sentence, flag in zip(later, flags, strict=True) if flag]
        yield from _found(
            "overlap", shared, f"sentences of {second} that nearly repeat one of {first}"
        )
    everything = [sentence for sentences in splits.values() for sentence in sentences]
    for layer, counts in labels.items():
        yield from _conflicts(everything, layer)
        yield from _conventions(splits if len(splits) > 1 else _by_source(everything), layer)
        yield from _conventions(groups, layer)
        yield from _rare(layer, counts)
    if any(sentence.label for sentence in everything):
        yield from _classes(everything)
    yield from _languages(everything, labels.get("lang", Counter()))
    damaged = [s.id for s in everything if not _SPREADSHEET_ERRORS.isdisjoint(s.tokens)]
    message = "sentences in which a spreadsheet wrote an error, such as #NAME?, over a word"
    yield from _found("spreadsheet", damaged, message)


def _audit_pairs(splits: Mapping[str, Sequence[Pair]]) -> Iterator[Finding]:
    for name, pairs in splits.items():
        where = f"{name}: " if len(splits) > 1 else ""
        yield from _dummies((p.label for p in pairs if p.label), f"{where}every label")
        repeats = _repeats([(p.premise, p.hypothesis) for p in pairs], pairs)
        yield from _found("duplicates", repeats, "pairs that repeat an earlier one", where)
        message = "pairs with an earlier pair's premise, which a split must keep together"
        yield from _found("premises", _repeats([p.premise for p in pairs], pairs), message, where)
    for (first, earlier), (second, later) in combinations(splits.items(), 2):
        known = {pair.premise for pair in earlier}
        shared = [pair.id for pair in later if pair.premise in known]
        message = f"pairs of {second} with a premise of {first}, whose labels can give theirs away"
        yield from _found("overlap", shared, message)
    labelled = (p for pairs in splits.values() for p in pairs if p.label)
    clashes = _clashes((p.id, (p.premise, p.hypothesis), p.label) for p in labelled)
    yield from _found("conflicts", clashes, "pairs that recur with the other label")


def _found(kind: str, ids: Sequence[str], what: str, where: str = "") -> Iterator[Finding]:
    if ids:
        yield Finding(kind, len(ids), f"{where}{what}: {len(ids):,}.", tuple(ids[:_EXAMPLES]))


def _repeats(keys: Sequence[Hashable], items: Sequence[Any]) -> list[str]:
    """The ids of the items whose key has occurred before."""
    first: dict[Hashable, int] = {}
    return [items[i].id for i, key in enumerate(keys) if first.setdefault(key, i) != i]


def _clashes(items: Iterable[tuple[str, Hashable, Hashable]]) -> list[str]:
    """The ids of the items whose text has occurred before with other labels."""
    first: dict[Hashable, Hashable] = {}
    return [name for name, text, labels in items if first.setdefault(text, labels) != labels]


def _conflicts(sentences: Sequence[Sentence], layer: str) -> Iterator[Finding]:
    first: dict[tuple[str, ...], tuple[str, ...]] = {}
    same, clashes = list[bool](), []
    for sentence in sentences:
        if (tags := getattr(sentence, layer)) and sentence.tokens in first:
            same += map(eq, tags, first[sentence.tokens])
            clashes += [sentence.id] * (tags != first[sentence.tokens])
        elif tags:
            first[sentence.tokens] = tags
    if clashes:
        message = (
            f"sentences that recur with other {layer} labels: {len(clashes):,}. All repeats agree "
            f"with their first occurrence on {fmean(same):.1%} of {len(same):,} tokens."
        )
        yield Finding("conflicts", len(clashes), message, tuple(clashes[:_EXAMPLES]))


def _by_source(sentences: Sequence[Sentence]) -> SentenceSets:
    sources = defaultdict(list)
    for sentence in sentences:
        sources[sentence.source].append(sentence)
    return sources


def _conventions(sources: SentenceSets, layer: str) -> Iterator[Finding]:
    if found := differing_sources(sources, layer):
        most, (tag, usual) = found[0], found[0].change
        message = (
            f"sources with {layer} conventions of their own: {len(found):,} of {len(sources):,}. "
            f"Two uses of a word agree {most.within:.0%} of the time within {most.source!r} or the "
            f"rest, but {most.across:.0%} across; it often has {tag[:40]!r} for {usual[:40]!r}."
        )
        yield Finding(
            "conventions", len(found), message, tuple(d.source for d in found[:_EXAMPLES])
        )


def _classes(sentences: Sequence[Sentence]) -> Iterator[Finding]:
    """Check the labels of whole texts."""
    clashes = _clashes((s.id, s.tokens, s.label) for s in sentences if s.label and s.tokens)
    yield from _found("conflicts", clashes, "texts that recur with another label")
    yield from _found("no_labels", [s.id for s in sentences if not s.label], "texts with no label")
    counts = Counter(sentence.label for sentence in sentences if sentence.label)
    usual: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for label, count in counts.most_common():
        merged[usual.setdefault(class_key(label), label)] += count
    if variants := [label for label in counts if label not in merged]:
        message = f"labels that differ from a commoner one only in case or form: {some(variants)}."
        yield Finding("cased_labels", len(variants), message)
    yield from _rare("class", merged, _RARE_CLASS_SHARE)


def _dummies(labels: Iterable[str], subject: str) -> Iterator[Finding]:
    if label := dummy_label(labels, MIN_DUMMY_LABELS):
        message = (
            f"{subject} is {label!r}. If that is a dummy for hidden labels, do not score on it."
        )
        yield Finding("dummy_labels", 1, message)


def _entity_scheme(sentences: Sequence[Sentence], where: str) -> Iterator[Finding]:
    if is_iob1(sentences):
        message = "entities are in IOB1. cscore converts them to BIO to train and to score."
        yield Finding("iob1", 1, where + message)
    else:
        invalid = [s.id for s in sentences if s.ner and opened_by_inside(s.ner)]
        message = "sentences with invalid BIO, where I- starts an entity"
        yield from _found("invalid_bio", invalid, message, where)


def _rare(layer: str, counts: Counter[str], share: float = _RARE_SHARE) -> Iterator[Finding]:
    """Find labels that hardly occur, or that are one typo away from a far commoner one."""
    if layer == "ner":
        kinds: Counter[str] = Counter()
        for label, count in counts.items():
            kinds[label.partition("-")[2] or label] += count
        counts = kinds
    total, common, notes = counts.total(), counts.most_common(100), []
    for label, count in counts.items():
        if count <= _RARE_COUNT:
            likely = [other for other, n in common if n >= _LIKELY_MEANT * count]
            match = process.extractOne(label, likely, scorer=OSA.distance, score_cutoff=1)
            sound = len(label) == 1 or (layer == "lang" and is_known(label))
            meant = match[0] if match and not sound else None
            if meant or count < share * total:
                notes.append(f"{label[:40]!r} ({count}{f', perhaps {meant!r}' if meant else ''})")
    if notes:
        listed = ", ".join(notes[:_MOST_LABELS_NAMED]) + ", ..." * (len(notes) > _MOST_LABELS_NAMED)
        yield Finding("rare_labels", len(notes), f"rare or misspelt {layer} labels: {listed}.")


def _languages(sentences: Sequence[Sentence], counts: Counter[str]) -> Iterator[Finding]:
    without_ids = [sentence.id for sentence in sentences if sentence.lang is None]
    yield from _found(
        "no_languages", without_ids, "sentences with no language ids, and so no switches"
    )
    if guessed := sum("lang" in (sentence.predicted or ()) for sentence in sentences):
        message = (
            f"sentences whose language ids are predicted: {guessed:,}. Their switches are "
            "miscounted, as one wrong id can add or hide two. No interval allows for that."
        )
        yield Finding("predicted_languages", guessed, message)
    if unknown := unknown_languages(counts):
        yield Finding("unknown_languages", len(unknown), unknown_message(unknown))
    if merged := merged_labels(sentences):
        listed = ", ".join(f"{label[:40]!r} ({count:,})" for label, count in merged.items())
        message = f"language labels that count as {NEUTRAL}, and so make no switch: {listed}."
        yield Finding("merged_labels", len(merged), message)
