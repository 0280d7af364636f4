"""A scores object as tables in the terminal."""

import typer

from cscore.cli.output import print_table
from cscore.errors import visible
from cscore.evaluation.scores import Scores, Slice, slices_of
from cscore.results.display import (
    TOO_FEW_NOTE,
    analyses,
    figures_at,
    lacks_interval,
    outcome,
    with_interval,
)
from cscore.tasks.tagging import UNMERGED_FIGURES
from cscore.tasks.task import Task

_CONFUSIONS_SHOWN = 5
_OF_A_LABEL = {"precision": "precision", "accuracy": "recall", "f1": "F1"}


def print_scores(scores: Scores, task: Task, *, paired: bool) -> None:
    lead, size = task.headline, "entities" if "entities" in scores["overall"] else "n"
    rows = [
        [where, f"{part.get('entities', part['n']):,}"]
        + [
            with_interval(part, name, signed=paired)
            if name in figures_at(scores, where, task)
            else ""
            for name in task.figures
        ]
        + ([outcome(part, lead)] if paired else [])
        for where, part in slices_of(scores).items()
    ]
    print_table(["", size, *task.figures.values(), *(["B is"] if paired else [])], rows)
    breakdowns = [
        [title, name, f"{part['n']:,}", with_interval(part, lead, signed=paired or signed)]
        for title, name, part, signed in analyses(scores)
        if part["n"]
    ]
    if breakdowns:
        typer.echo()
        print_table(["", "", size, task.figures[lead]], breakdowns)
    rows += _print_parts("label", scores["by_tag"]["overall"], _OF_A_LABEL, paired)
    if "unmerged" in scores:
        merged = ", ".join(f"{name} ({n:,})" for name, n in scores["merged_labels"].items())
        typer.echo(f"\nAbove, these gold labels count as other: {visible(merged)}.")
        typer.echo("With each as a class of its own, as in most published figures:")
        rows += _print_parts("", {"overall": scores["unmerged"]}, UNMERGED_FIGURES, paired)
        rows += _print_parts("label", scores["by_tag"]["unmerged"], _OF_A_LABEL, paired)
    if "confusion" in scores and not paired:
        _print_confusions(scores["confusion"]["overall"])
    typer.echo(f"\n{'B minus A, in points' if paired else 'Percent'}, with 95% intervals.")
    if lacks_interval(rows + breakdowns):
        typer.echo(TOO_FEW_NOTE)
    if paired:
        typer.echo("The intervals do not include the variance between training seeds.")
    if scores.get("language_ids") == "predicted":
        typer.echo("Switch points and mixing come from predicted language ids.")
    items = scores["items"]
    typer.echo(f"Scored {items['scored']:,} of {items['gold']:,} {task.items}.")
    if "missing" in items:
        typer.echo(f"Missing predictions, counted as wrong: {items['missing']:,}.")
    if "aligned" in items:
        typer.echo(
            f"Predictions with other word boundaries: {items['aligned']:,}, "
            f"aligned at {items['aligned_tokens']:,} gold tokens."
        )
    if "in_train" in items:
        typer.echo(f"Also in the training file: {items['in_train']:,} of {items['scored']:,}.")


def _print_parts(
    title: str, parts: dict[str, Slice], figures: dict[str, str], paired: bool
) -> list[list[str]]:
    """Print a table with a row for each part, the largest first, and return the rows."""
    rows = [
        [name, f"{part['n']:,}", *(with_interval(part, key, signed=paired) for key in figures)]
        for name, part in sorted(parts.items(), key=lambda entry: -entry[1]["n"])
    ]
    if rows:
        typer.echo()
        print_table([title, "n", *figures.values()], rows)
    return rows


def _print_confusions(counts: dict[str, dict[str, int]]) -> None:
    errors = [(n, gold, tag) for gold in counts for tag, n in counts[gold].items() if tag != gold]
    if commonest := sorted(errors, reverse=True)[:_CONFUSIONS_SHOWN]:
        typer.echo()
        print_table(["gold", "predicted", "times"], [[g, tag, f"{n:,}"] for n, g, tag in commonest])
