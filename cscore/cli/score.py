"""cscore score and cscore compare"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from cscore.cli import options, output
from cscore.cli.inspect import refuse_for_pairs
from cscore.cli.output import print_table
from cscore.data.records import Pair, Sentence
from cscore.errors import InputError, visible
from cscore.evaluation.alignment import matched, naming
from cscore.evaluation.scores import Scores, Slice, slices_of
from cscore.experiments.runs import MAIN, predictions_path, read_run
from cscore.files import read_json
from cscore.results.tables import (
    TOO_FEW_NOTE,
    analyses,
    figures_at,
    lacks_interval,
    outcome,
    with_interval,
)
from cscore.settings import DEFAULT_SEED
from cscore.tasks.scoring import Missing, Options, scores_of
from cscore.tasks.table import TASKS
from cscore.tasks.tagging import UNMERGED_FIGURES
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
_CONFUSIONS_SHOWN = 5
_OF_A_LABEL = {"precision": "precision", "accuracy": "recall", "f1": "F1"}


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


def covers_whole_folds(
    task: Task, gold_path: Path, gold: Sequence[Any], path: Path, predicted: Sequence[Any]
) -> bool:
    """Whether the predictions are for the whole test parts of some folds, but not of all."""
    if not 0 < len(predicted) < len(gold):
        return False
    try:
        if (folds := _beside(gold_path, "folds.json")) is not None:
            tests = [set(fold["test"]) for fold in folds]
            covered = matched(gold, predicted, partial=True).keys()
            return covered == set().union(*(test for test in tests if covered >= test))
        if path == predictions_path(path.parent, MAIN) and path.with_name("run.json").is_file():
            return read_run(path.parent).folds < task.folds
    except InputError:
        raise
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"The folds.json beside {gold_path} or the run.json beside {path} is damaged. "
            "Run `dvc repro` again."
        ) from error
    return False


def conversations(gold_path: Path) -> list[int] | None:
    """Each item's conversation, if the gold file is of a prepared corpus that has them."""
    numbers: list[int] | None = _beside(gold_path, "conversations.json")
    return numbers


def _beside(gold_path: Path, name: str) -> Any:
    path = gold_path.with_name(name) if gold_path.name == "items.jsonl" else None
    return read_json(path) if path and path.is_file() else None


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
