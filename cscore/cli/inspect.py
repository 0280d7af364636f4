"""cscore inspect"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from cscore.cli import options, output
from cscore.cli.group_tables import print_groups
from cscore.data.overview import inspect_corpus
from cscore.data.records import Pair
from cscore.errors import InputError, collected_warnings, some
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule

_LABELS_SHOWN = 25


def inspect(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="A corpus, or each of its splits.")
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
    """Count a corpus's labels and switches, measure its mixing, and audit it."""
    reader = options.Reader(columns, languages, lang_key)
    with collected_warnings() as noticed:
        splits: dict[str, Any] = {str(file): reader.either(file, task) for file in files}
    kinds = {isinstance(items[0], Pair) for items in splits.values()}
    if len(kinds) > 1:
        raise InputError("Some files hold pairs and some sentences. Inspect them apart.")
    origin = {}
    if kinds == {False}:
        sentences = [sentence for part in splits.values() for sentence in part]
        origin["language_ids"] = options.language_ids(sentences, lid)
        splits = {name: options.identified(part, lid, device) for name, part in splits.items()}
    else:
        refuse_for_pairs(reader, lid, switch_rule)
    data = splits if len(files) > 1 else splits[str(files[0])]
    report = inspect_corpus(data, rule=switch_rule, by=by)
    report |= origin | {"warnings": noticed + report["warnings"]}
    if as_json:
        output.print_json(report)
    else:
        output.print_table(["", ""], _rows(report, noticed))
        if "groups" in report:
            print_groups(report)


def refuse_for_pairs(reader: options.Reader, lid: Path | None, rule: SwitchRule) -> None:
    """Refuse the options that would do nothing for entailment data."""
    flags = {
        "--languages": reader.languages,
        "--lang-key": reader.lang_key,
        "--lid": lid,
        "--switch-rule": rule != DEFAULT_RULE,
    }
    if given := [flag for flag, value in flags.items() if value]:
        raise InputError(f"Pairs have no language ids. Leave out {' and '.join(given)}.")


def _rows(report: dict[str, Any], noticed: list[str]) -> Iterator[tuple[str, str]]:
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
        if finding["kind"] == "conventions":  # `some` would cut the paths short
            examples = f" Sources: {', '.join(finding['examples'])}."
        yield "warning", finding["message"] + examples
    if not report["warnings"]:
        yield "audit", "no findings"
