"""A corpus's sizes, distributions and mixing statistics, with the findings of its audit."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from cscore.data.audit import Finding, audit_pairs, audit_sentences
from cscore.data.groups import describe_group, grouped
from cscore.data.reading import records_of
from cscore.data.records import LAYERS, Pair, Sentence, languages_of
from cscore.errors import InputError
from cscore.text.mixing import mixing_statistics
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule, count_switches

Items = Sequence[Sentence] | Sequence[Pair]


def inspect_corpus(
    data: Items | Mapping[str, Items], *, rule: SwitchRule = DEFAULT_RULE, by: str | None = None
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
            **_reported(audit_pairs(splits)),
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
        **_reported(audit_sentences(splits, labels, groups)),
    }


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(counts.most_common())


def _reported(findings: Iterable[Finding]) -> dict[str, Any]:
    found = [asdict(finding) | {"examples": list(finding.examples)} for finding in findings]
    return {"findings": found, "warnings": [finding["message"] for finding in found]}
