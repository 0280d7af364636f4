"""cscore score"""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from cscore.cli import options
from cscore.corpus.reading import read_pairs, read_sentences, read_verdicts
from cscore.errors import InputError
from cscore.results.display import figure_names, with_interval
from cscore.results.schema import slices_of
from cscore.scoring.intervals import Scores
from cscore.scoring.scores import Mismatch, score_pairs, score_tags
from cscore.settings import DEFAULT_SEED
from cscore.switching.switch_points import DEFAULT_RULE, SwitchRule


def score(
    gold: Annotated[Path, typer.Argument(help="The right labels.")],
    pred: Annotated[Path, typer.Argument(help="Any model's predictions for the same items.")],
    task: options.TaskOption,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores object.")] = False,
    columns: options.Columns = None,
    pred_columns: Annotated[
        str | None, typer.Option(help="The columns of PRED, where they differ from --columns.")
    ] = None,
    lid: options.Lid = None,
    switch_rule: Annotated[
        SwitchRule, typer.Option(help="Whether a switch may reach over neutral tokens.")
    ] = DEFAULT_RULE,
    seed: options.Seed = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Score predictions overall and at switch points, with 95% intervals."""
    try:
        if task == "nli":
            scores = score_pairs(read_pairs(gold, labelled=True), read_verdicts(pred), seed=seed)
        else:
            truth = read_sentences(gold, task=task, columns=options.column_names(columns))
            names = options.column_names(pred_columns or columns)
            predicted = read_sentences(pred, task=task, columns=names)
            truth = options.identified(truth, lid, device)
            scores = score_tags(truth, predicted, task=task, rule=switch_rule, seed=seed)
    except Mismatch as error:
        raise InputError(f"{pred} does not match {gold}: {error}") from error
    if as_json:
        typer.echo(json.dumps(scores, indent=1))
    else:
        Console(markup=False, emoji=False, highlight=False).print(_table(scores, task))


def _table(scores: Scores, task: str) -> Table:
    names = figure_names(task)
    table = Table("", "n", *names.values(), caption="Percent, with 95% intervals.", box=None)
    for where, part in slices_of(scores).items():
        table.add_row(where, f"{part['n']:,}", *(with_interval(part, name) for name in names))
    return table
