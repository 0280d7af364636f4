"""cscore score and cscore compare"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from cscore.cli import options, output
from cscore.cli.score_tables import print_scores
from cscore.data.predictions import PredictionFile
from cscore.data.reading import read_pairs
from cscore.data.records import Task
from cscore.errors import InputError
from cscore.evaluation.alignment import Mismatch, matched
from cscore.evaluation.intervals import Scores
from cscore.results.coverage import conversations, covers_whole_folds
from cscore.settings import DEFAULT_SEED
from cscore.tasks.scoring import compare_pairs, compare_tags, score_pairs, score_tags
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule

Gold = Annotated[Path, typer.Argument(help="The right labels.")]
Train = Annotated[
    Path | None,
    typer.Option(help="The training data, to count test items in it and score unseen words."),
]
Partial = Annotated[
    bool, typer.Option("--partial", help="Score only the gold items that have a prediction.")
]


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
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
    lid: options.Lid = None,
    switch_rule: options.Rule = DEFAULT_RULE,
    seed: options.Seed = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Score predictions overall and at switch points, with 95% intervals."""
    reader = options.Reader(columns, languages, lang_key)
    scores = _scores(
        gold,
        [pred],
        task,
        train,
        reader,
        pred_columns,
        labels,
        partial,
        lid,
        switch_rule,
        seed,
        device,
    )
    output.print_json(scores) if as_json else _print(scores, task, paired=False)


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
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
    lid: options.Lid = None,
    switch_rule: options.Rule = DEFAULT_RULE,
    seed: options.Seed = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Show B's scores minus A's, with 95% intervals from a paired bootstrap."""
    reader = options.Reader(columns, languages, lang_key)
    both = [pred_a, pred_b]
    scores = _scores(
        gold,
        both,
        task,
        train,
        reader,
        pred_columns,
        labels,
        partial,
        lid,
        switch_rule,
        seed,
        device,
    )
    output.print_json(scores) if as_json else _print(scores, task, paired=True)


def _scores(
    gold: Path,
    paths: list[Path],
    task: Task,
    train: Path | None,
    reader: options.Reader,
    pred_columns: str | None,
    labels: str | None,
    partial: bool,
    lid: Path | None,
    rule: SwitchRule,
    seed: int,
    device: str,
) -> Scores:
    """One file's scores, or the second's minus the first's."""
    names, runs = options.label_map(labels), list[Any]()
    truth: Any = reader.gold_pairs(gold) if task == "nli" else reader.gold_sentences(gold, task)
    for path in paths:
        file = PredictionFile(
            path, pred_columns, names, gold_file=gold, gold_columns=reader.columns
        )
        runs.append(
            file.answers(truth)
            if task == "nli"
            else file.tags(truth, task, reader.codes(), reader.lang_key)
        )
        with naming(path, gold):
            some_only = partial or covers_whole_folds(gold, truth, path, runs[-1])
            matched(truth, runs[-1], partial=some_only)
    # Reading has renamed the labels. Left to say is which ones are meant as they stand.
    meant = {old: new for old, new in names.items() if old == new}
    shared = {"seed": seed, "labels": meant, "partial": True}
    if task == "nli":
        for_pairs: Any = score_pairs if len(runs) == 1 else compare_pairs
        seen = read_pairs(train, columns=reader.columns) if train else None
        return dict(for_pairs(truth, *runs, train=seen, **shared))
    taught = reader.sentences(train, task) if train else None
    for_tags: Any = score_tags if len(runs) == 1 else compare_tags
    identified, groups = options.identified(truth, lid, device), conversations(gold)
    scores = for_tags(
        identified, *runs, task=task, train=taught, rule=rule, groups=groups, **shared
    )
    return {**scores, "language_ids": options.language_ids(truth, lid)}


def _print(scores: Scores, task: Task, *, paired: bool) -> None:
    print_scores(scores, task, paired=paired)
    items, what = scores["items"], "pairs" if task == "nli" else "sentences"
    typer.echo(f"Scored {items['scored']:,} of {items['gold']:,} {what}.")
    if "in_train" in items:
        typer.echo(f"Also in the training file: {items['in_train']:,} of {items['scored']:,}.")


@contextmanager
def naming(predictions: Path, gold: Path) -> Iterator[None]:
    try:
        yield
    except Mismatch as error:
        raise InputError(f"{predictions} does not match {gold}: {error}") from error
