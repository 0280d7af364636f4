"""The tables of `cscore inspect --by`."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import typer

from cscore.cli import output

_GROUPS_SHOWN = 20
_VALUES_SHOWN = 4
_WIDEST = 30


def print_groups(report: dict[str, Any]) -> None:
    """The largest groups, in the order of their names, so that years stay in line."""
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
    _print([by, "sentences", "languages", "CMI (95% interval)", "switches", "labels"], mixing)
    _print([by, "switch", "first words after it", "their pos", "their ner"], switches)
    if len(groups) > _GROUPS_SHOWN:
        typer.echo(f"\nThe {_GROUPS_SHOWN} largest of {len(groups):,} groups. --json has all.")
    if not report["languages"]:
        typer.echo("\nMixing needs language ids. Supply them with --lid, such as --lid enhi_lid.")


def _print(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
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
