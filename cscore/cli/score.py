"""cscore score and cscore compare"""

from pathlib import Path
from typing import Annotated, Any

import typer

from cscore.cli import options, output
from cscore.cli.inspect import refuse_for_pairs
from cscore.cli.score_tables import print_scores
from cscore.data.records import Pair, Sentence
from cscore.evaluation.alignment import matched, naming
from cscore.results.coverage import conversations, covers_whole_folds
from cscore.settings import DEFAULT_SEED
from cscore.tasks.scoring import Missing, Options, scores_of
from cscore.tasks.table import TASKS
from cscore.tasks.task import Task
from cscore.text.switch_points import DEFAULT_RULE

Gold = Annotated[Path, typer.Argument(help="The right labels.")]
Train = Annotated[
    Path | None,
    typer.Option(help="The training data, to count test items in it and score unseen words."),
]
Partial = Annotated[
    bool, typer.Option("--partial", help="Score only the gold items that have a prediction.")
]
WhenMissing = Annotated[Missing, typer.Option(help="What a gold item without a prediction gets.")]


def score(
    gold: Gold,
    pred: Annotated[Path, typer.Argument(help="Any model's predictions for the same items.")],
    task: options.TaskOption,
    as_json: options.Json = False,
    train: Train = None,
    columns: options.Columns = None,
    pred_columns: options.PredColumns = None,
    labels: options.Labels = None,
    partial: Partial = False,
    missing: WhenMissing = "refuse",
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
    lid: options.Lid = None,
    code: options.Code = None,
    switch_rule: options.Rule = DEFAULT_RULE,
    seed: options.Seed = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Score predictions overall and at switch points, with 95% intervals."""
    reader, own = options.Reader(columns, languages, lang_key), TASKS[task]
    if own.record is Pair:
        refuse_for_pairs(reader, lid, switch_rule)
    how = Options(partial=partial, missing=missing, rule=switch_rule, seed=seed)
    read = _read(own, gold, [pred], train, reader, pred_columns, labels, how)
    _report(own, *read, lid, device, as_json)


def compare(
    gold: Gold,
    pred_a: Annotated[Path, typer.Argument(help="The predictions to compare with.")],
    pred_b: Annotated[Path, typer.Argument(help="The predictions to judge.")],
    task: options.TaskOption,
    as_json: options.Json = False,
    train: Train = None,
    columns: options.Columns = None,
    pred_columns: options.PredColumns = None,
    labels: options.Labels = None,
    partial: Partial = False,
    missing: WhenMissing = "refuse",
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
    lid: options.Lid = None,
    code: options.Code = None,
    switch_rule: options.Rule = DEFAULT_RULE,
    seed: options.Seed = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Show B's scores minus A's, with 95% intervals from a paired bootstrap."""
    reader, own, both = options.Reader(columns, languages, lang_key), TASKS[task], [pred_a, pred_b]
    if own.record is Pair:
        refuse_for_pairs(reader, lid, switch_rule)
    how = Options(partial=partial, missing=missing, rule=switch_rule, seed=seed)
    read = _read(own, gold, both, train, reader, pred_columns, labels, how)
    _report(own, *read, lid, device, as_json)


def _read(
    task: Task,
    gold: Path,
    paths: list[Path],
    train: Path | None,
    reader: options.Reader,
    pred_columns: str | None,
    labels: str | None,
    how: Options,
) -> tuple[list[Any], list[list[Any]], Options]:
    """The gold items, each file's predictions, and how to score them."""
    truth, names, runs = reader.labelled(gold, task), options.label_map(labels), []
    asked = how["partial"] or how["missing"] == "wrong"
    for path in paths:
        runs.append(run := reader.predictions(path, gold, truth, task.name, pred_columns, labels))
        with naming(path, gold):
            matched(truth, run, partial=asked or covers_whole_folds(task, gold, truth, path, run))
    # Reading has renamed the labels. Left to say is which ones are meant as they stand.
    meant = {old: new for old, new in names.items() if old == new}
    taught, partial = reader.labelled(train, task) if train else None, how["partial"] or not asked
    how = how | Options(train=taught, labels=meant, partial=partial, groups=conversations(gold))
    return truth, runs, how


def _report(
    task: Task,
    gold: list[Any],
    runs: list[list[Any]],
    how: Options,
    lid: Path | None,
    device: str,
    as_json: bool,
) -> None:
    scores = scores_of(task, options.identified(gold, lid, device), runs, **how)
    if task.record is Sentence:
        scores["language_ids"] = options.language_ids(gold, lid)
    output.print_json(scores) if as_json else print_scores(scores, task, paired=len(runs) > 1)
