"""cscore score and cscore compare"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from cscore.cli import options, output
from cscore.cli.score_tables import print_scores
from cscore.corpus.predictions import read_verdicts
from cscore.corpus.reading import read_pairs
from cscore.corpus.records import Task
from cscore.errors import InputError
from cscore.scoring.alignment import Mismatch, aligned_labels, aligned_tags
from cscore.scoring.intervals import Scores
from cscore.scoring.scores import compare_pairs, compare_tags, score_pairs, score_tags
from cscore.settings import DEFAULT_SEED
from cscore.switching.switch_points import DEFAULT_RULE, SwitchRule

Gold = Annotated[Path, typer.Argument(help="The right labels.")]
Train = Annotated[Path | None, typer.Option(help="The training data, to score unseen words.")]


def score(
    gold: Gold,
    pred: Annotated[Path, typer.Argument(help="Any model's predictions for the same items.")],
    task: options.TaskOption,
    as_json: options.Json = False,
    train: Train = None,
    columns: options.Columns = None,
    pred_columns: options.PredColumns = None,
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
        gold, [pred], task, train, reader, pred_columns, lid, switch_rule, seed, device
    )
    output.print_json(scores) if as_json else print_scores(scores, task, paired=False)


def compare(
    gold: Gold,
    pred_a: Annotated[Path, typer.Argument(help="The predictions to compare with.")],
    pred_b: Annotated[Path, typer.Argument(help="The predictions to judge.")],
    task: options.TaskOption,
    as_json: options.Json = False,
    train: Train = None,
    columns: options.Columns = None,
    pred_columns: options.PredColumns = None,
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
    scores = _scores(gold, both, task, train, reader, pred_columns, lid, switch_rule, seed, device)
    output.print_json(scores) if as_json else print_scores(scores, task, paired=True)


def _scores(
    gold: Path,
    paths: list[Path],
    task: Task,
    train: Path | None,
    reader: options.Reader,
    pred_columns: str | None,
    lid: Path | None,
    rule: SwitchRule,
    seed: int,
    device: str,
) -> Scores:
    """One file's scores, or the second's minus the first's."""
    runs: list[Any] = []
    if task == "nli":
        pairs = read_pairs(gold, labelled=True, columns=reader.columns)
        for path in paths:
            runs.append(read_verdicts(path, columns=pred_columns))
            with _naming(path, gold):
                aligned_labels(pairs, runs[-1])
        for_pairs: Any = score_pairs if len(runs) == 1 else compare_pairs
        return dict(for_pairs(pairs, *runs, seed=seed))
    truth = reader.sentences(gold, task)
    for path in paths:
        own = replace(reader, columns=pred_columns or reader.columns)
        runs.append(own.predictions(path, truth, task))
        with _naming(path, gold):
            aligned_tags(truth, runs[-1], task)
    taught = reader.sentences(train, task) if train else None
    for_tags: Any = score_tags if len(runs) == 1 else compare_tags
    identified = options.identified(truth, lid, device)
    scores = for_tags(identified, *runs, task=task, train=taught, rule=rule, seed=seed)
    return {**scores, "language_ids": options.language_ids(truth, lid)}


@contextmanager
def _naming(predictions: Path, gold: Path) -> Iterator[None]:
    try:
        yield
    except Mismatch as error:
        raise InputError(f"{predictions} does not match {gold}: {error}") from error
