"""A scores object as tables in the terminal."""

import typer

from cscore.cli.output import print_table
from cscore.evaluation.headline import headline_name
from cscore.evaluation.intervals import Scores
from cscore.results.display import (
    ANALYSES,
    TOO_FEW_NOTE,
    figure_names,
    lacks_interval,
    outcome,
    with_interval,
)
from cscore.results.schema import slices_of

_CONFUSIONS_SHOWN = 5


def print_scores(scores: Scores, task: str, *, paired: bool) -> None:
    names, lead = figure_names(task), headline_name(task)
    rows = [
        [where, f"{part.get('entities', part['n']):,}"]
        + [with_interval(part, name, signed=paired) for name in names]
        + ([outcome(part[f"{lead}_ci"])] if paired else [])
        for where, part in slices_of(scores).items()
    ]
    size = "entities" if task == "ner" else "n"
    print_table(["", size, *names.values(), *(["B is"] if paired else [])], rows)
    analyses = [
        [title, name, f"{part['n']:,}", with_interval(part, lead, signed=paired or signed)]
        for key, (title, signed) in ANALYSES.items()
        for name, part in scores.get(key, {}).items()
        if part["n"]
    ]
    if analyses:
        typer.echo()
        print_table(["", "", size, names[lead]], analyses)
    if "confusion" in scores and not paired:
        _print_confusions(scores["confusion"]["overall"])
    typer.echo(f"\n{'B minus A, in points' if paired else 'Percent'}, with 95% intervals.")
    if lacks_interval(rows + analyses):
        typer.echo(TOO_FEW_NOTE)
    if paired:
        typer.echo("The intervals do not include the variance between training seeds.")
    if scores.get("language_ids") == "predicted":
        typer.echo("Switch points come from predicted language ids.")


def _print_confusions(counts: dict[str, dict[str, int]]) -> None:
    errors = [
        (n, gold, tag) for gold, row in counts.items() for tag, n in row.items() if tag != gold
    ]
    if commonest := sorted(errors, reverse=True)[:_CONFUSIONS_SHOWN]:
        typer.echo()
        print_table(
            ["gold", "predicted", "tokens"], [[g, tag, f"{n:,}"] for n, g, tag in commonest]
        )
