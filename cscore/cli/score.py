"""cscore score and cscore compare"""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from cscore.cli import options, output
from cscore.data.records import Pair, Sentence
from cscore.errors import InputError, visible
from cscore.evaluation.alignment import matched, naming
from cscore.evaluation.scores import Scores, Slice, slices_of
from cscore.experiments.runs import MAIN, predictions_path, read_run
from cscore.files import read_json
from cscore.results import display
from cscore.results.tables import Rows, cells_of
from cscore.settings import DEFAULT_SEED
from cscore.tasks.scoring import Missing, ScoreOptions, scores_of
from cscore.tasks.table import TASKS
from cscore.tasks.tagging import UNMERGED_FIGURES
from cscore.tasks.task import Task
from cscore.text.switch_points import DEFAULT_RULE

Gold = Annotated[Path, typer.Argument(metavar="GOLD", help="The file with the gold labels.")]
Train = Annotated[
    Path | None,
    typer.Option(help="The training data, to count test items in it and to score unseen words."),
]
Partial = Annotated[
    bool, typer.Option("--partial", help="Score only the gold items that have a prediction.")
]
WhenMissing = Annotated[Missing, typer.Option(help="What to do if a gold item has no prediction.")]
_CONFUSIONS_SHOWN = 5
_LABEL_FIGURES = {"precision": "precision", "accuracy": "recall", "f1": "F1"}
# Columns whose cells explain themselves, and so are printed without a title.
_UNTITLED = ("by", "slice")


def score(
    gold: Gold,
    pred: Annotated[
        Path, typer.Argument(metavar="PRED", help="Any model's predictions for the same items.")
    ],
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
    seed: options.SeedOption = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Score predictions, overall and at switch points."""
    reader = options.Reader(columns, languages, lang_key, pred_columns, labels)
    asked = ScoreOptions(partial=partial, missing=missing, rule=switch_rule, seed=seed)
    scores = _score_files(TASKS[task], gold, [pred], train, reader, asked, lid, device)
    _print_scores(scores, TASKS[task], as_json=as_json, paired=False)


def compare(
    gold: Gold,
    pred_a: Annotated[
        Path, typer.Argument(metavar="A", help="The predictions of the baseline, A.")
    ],
    pred_b: Annotated[
        Path, typer.Argument(metavar="B", help="The predictions of the model to judge, B.")
    ],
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
    seed: options.SeedOption = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Test whether one model's predictions beat another's.

    It shows B's scores minus A's, with 95% intervals from a paired bootstrap.
    """
    reader = options.Reader(columns, languages, lang_key, pred_columns, labels)
    asked = ScoreOptions(partial=partial, missing=missing, rule=switch_rule, seed=seed)
    scores = _score_files(TASKS[task], gold, [pred_a, pred_b], train, reader, asked, lid, device)
    _print_scores(scores, TASKS[task], as_json=as_json, paired=True)


def _score_files(
    task: Task,
    gold_path: Path,
    paths: list[Path],
    train: Path | None,
    reader: options.Reader,
    asked: ScoreOptions,
    lid: Path | None,
    device: str,
) -> Scores:
    if task.record is Pair:
        options.refuse_for_pairs(reader, lid, asked["rule"])
    gold, runs = reader.labelled(gold_path, task), []
    allows_gaps = asked["partial"] or asked["missing"] == "wrong"
    for path in paths:
        runs.append(run := reader.predictions(path, gold_path, gold, task.name))
        with naming(path, gold_path):
            partial = allows_gaps or _covers_whole_folds(task, gold_path, gold, path, run)
            matched(gold, run, partial=partial)
    settled = asked | ScoreOptions(
        train=reader.labelled(train, task) if train else None,
        # Reading has renamed the labels. Scoring must still know which are meant as they stand.
        labels={old: new for old, new in reader.label_map().items() if old == new},
        partial=asked["partial"] or not allows_gaps,
        groups=_beside(gold_path, "conversations.json"),
    )
    scores = scores_of(task, options.identified(gold, lid, device), runs, **settled)
    if task.record is Sentence:
        scores["language_ids"] = options.language_ids(gold, lid)
    return scores


def _covers_whole_folds(
    task: Task, gold_path: Path, gold: list[Any], path: Path, predicted: list[Any]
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


def _beside(gold_path: Path, name: str) -> Any:
    """The content of another file of the prepared corpus, if the gold file is part of one."""
    path = gold_path.with_name(name) if gold_path.name == "items.jsonl" else None
    return read_json(path) if path and path.is_file() else None


def _print_scores(scores: Scores, task: Task, *, as_json: bool, paired: bool) -> None:
    if as_json:
        output.print_json(scores)
        return
    size = "entities" if "entities" in scores["overall"] else "n"
    rows: list[Mapping[str, object]] = [
        {"slice": where, size: part.get("entities", part["n"])}
        | display.figure_cells(part, task, signed=paired)
        | ({"B is": display.outcome(part, task.headline)} if paired else {})
        for where, part in slices_of(scores).items()
    ]
    _print_rows(rows, spaced=False)
    rows += _print_rows(
        [
            {"by": title, "slice": name, size: count, task.figures[task.headline]: cell}
            for title, name, count, cell in display.breakdowns(scores, task.headline, signed=paired)
            if count
        ]
    )
    rows += _print_rows(_slice_rows("label", scores["by_tag"]["overall"], _LABEL_FIGURES, paired))
    if "unmerged" in scores:
        merged = ", ".join(f"{name} ({n:,})" for name, n in scores["merged_labels"].items())
        typer.echo(f"\nAbove, these gold labels count as other: {visible(merged)}.")
        typer.echo("With each as a class of its own, as in most published figures:")
        overall, by_label = {"overall": scores["unmerged"]}, scores["by_tag"]["unmerged"]
        rows += _print_rows(_slice_rows("slice", overall, UNMERGED_FIGURES, paired))
        rows += _print_rows(_slice_rows("label", by_label, _LABEL_FIGURES, paired))
    if not paired:
        _print_rows(display.confusion_rows(scores, _CONFUSIONS_SHOWN))
    typer.echo(f"\n{'B minus A, in points' if paired else 'Percent'}, with 95% intervals.")
    if display.lacks_interval(rows):
        typer.echo(display.TOO_FEW_NOTE)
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


def _slice_rows(title: str, parts: dict[str, Slice], figures: dict[str, str], signed: bool) -> Rows:
    """A row for each slice, the largest first."""
    return [
        {title: name, "n": part["n"]}
        | {figures[key]: display.percent(part, key, signed=signed) for key in figures}
        for name, part in sorted(parts.items(), key=lambda entry: -entry[1]["n"])
    ]


def _print_rows(rows: Rows, *, spaced: bool = True) -> Rows:
    """Print a table, if it has rows, after a blank line. Return the rows."""
    if rows:
        header, *body = cells_of(rows)
        typer.echo(nl=spaced)
        output.print_table(["" if title in _UNTITLED else title for title in header], body)
    return rows
