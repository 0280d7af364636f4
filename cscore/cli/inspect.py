"""cscore inspect"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from cscore.cli import options, output
from cscore.data.audit import inspect_corpus
from cscore.data.records import Pair
from cscore.errors import InputError, collected_warnings, some
from cscore.text.switch_points import DEFAULT_RULE

_LABELS_SHOWN = 25
_GROUPS_SHOWN = 20
_VALUES_SHOWN = 4
_WIDEST = 30


def inspect(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="A corpus, or each of its splits.")
    ],
    by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Measure mixing by speaker, topic or another column."),
    ] = None,
    as_json: options.Json = False,
    task: options.AnyTask = None,
    columns: options.Columns = None,
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
    lid: options.Lid = None,
    code: options.Code = None,
    switch_rule: options.Rule = DEFAULT_RULE,
    device: options.Device = "auto",
) -> None:
    """Count labels and switches, and look for faults in a corpus."""
    reader = options.Reader(columns, languages, lang_key)
    with collected_warnings() as noticed:
        splits: dict[str, Any] = {str(file): reader.records(file, task) for file in files}
    kinds = {isinstance(items[0], Pair) for items in splits.values()}
    if len(kinds) > 1:
        raise InputError("Some files hold pairs and some sentences. Inspect them separately.")
    origin = {}
    if kinds == {False}:
        sentences = [sentence for part in splits.values() for sentence in part]
        origin["language_ids"] = options.language_ids(sentences, lid)
        splits = {name: options.identified(part, lid, device) for name, part in splits.items()}
    else:
        options.refuse_for_pairs(reader, lid, switch_rule)
    data = splits if len(files) > 1 else splits[str(files[0])]
    report = inspect_corpus(data, rule=switch_rule, by=by)
    report |= origin | {"warnings": noticed + report["warnings"]}
    if as_json:
        output.print_json(report)
    else:
        output.print_table(["", ""], _summary_rows(report, noticed))
        if "groups" in report:
            _print_groups(report)


def _summary_rows(report: dict[str, Any], noticed: list[str]) -> Iterator[tuple[str, str]]:
    for key in ("sentences", "tokens", "pairs", "premises"):
        if key in report:
            yield key, f"{report[key]:,}"
    if report.get("language_ids") == "predicted":
        yield "language ids", "predicted"
    counted = {key: report.get(key) for key in ("labels", "languages", "switches")}
    for key, counts in (counted | report.get("tags", {})).items():
        if counts:
            shown = [f"{label} {count:,}" for label, count in counts.items()][:_LABELS_SHOWN]
            yield key, ", ".join(shown + ["..."] * (len(counts) > _LABELS_SHOWN))
    figures = report.get("mixing", {}).items()
    if mixing := [f"{name} {value:.3g}" for name, value in figures if value is not None]:
        yield "mixing", ", ".join(mixing)
    for message in noticed:
        yield "warning", message
    for finding in report["findings"]:
        examples = f" Ids: {some(finding['examples'])}." if finding["examples"] else ""
        if finding["kind"] == "no_languages":
            examples = " To predict them, name the languages, as in --lid hi-en."
        if finding["kind"] == "conventions":  # `some` would cut the paths short
            examples = f" Sources: {', '.join(finding['examples'])}."
        yield "warning", finding["message"] + examples
    if not report["warnings"]:
        yield "audit", "no findings"


def _print_groups(report: dict[str, Any]) -> None:
    """Print the largest groups, sorted by name so that years stay in order."""
    by, groups = report["by"], report["groups"]
    largest = islice(groups, _GROUPS_SHOWN)
    mixing, switches = [], []
    for name in sorted(largest, key=lambda name: (name.isdigit() and len(name), name.casefold())):
        group, title = groups[name], _short(name) or "(empty)"
        counts = [_listed(group[key]) for key in ("switches", "labels")]
        shares = _listed(group["shares"], ".0%")
        mixing.append([title, f"{group['sentences']:,}", shares, _cmi(group["mixing"]), *counts])
        for direction, found in islice(group["at_switches"].items(), _VALUES_SHOWN):
            cells = [_listed(found.get(key, {})) for key in ("words", "pos", "ner")]
            switches.append([title, direction, *cells])
    _print_filled(
        [by, "sentences", "languages", "CMI (95% interval)", "switches", "labels"], mixing
    )
    _print_filled([by, "switch", "first words after it", "their pos", "their ner"], switches)
    if len(groups) > _GROUPS_SHOWN:
        typer.echo(f"\nThe {_GROUPS_SHOWN} largest of {len(groups):,} groups. --json has all.")
    if not report["languages"]:
        typer.echo("\nMixing needs language ids. Supply them with --lid, such as --lid enhi_lid.")


def _print_filled(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print the columns that hold anything."""
    if kept := [i for i, column in enumerate(zip(*rows, strict=True)) if any(column)]:
        typer.echo()
        output.print_table([header[i] for i in kept], ([row[i] for i in kept] for row in rows))


def _cmi(mixing: Mapping[str, Any]) -> str:
    if mixing["cmi"] is None:
        return ""
    interval = (
        "{:.1f} to {:.1f}".format(*mixing["cmi_ci"]) if mixing["cmi_ci"] else "too little data"
    )
    return f"{mixing['cmi']:.1f} ({interval})"


def _listed(values: Mapping[str, float], style: str = ",") -> str:
    shown = [f"{_short(key)} {values[key]:{style}}" for key in islice(values, _VALUES_SHOWN)]
    return ", ".join(shown + ["..."] * (len(values) > _VALUES_SHOWN))


def _short(text: str) -> str:
    return text if len(text) <= _WIDEST else f"{text[: _WIDEST - 1]}…"
