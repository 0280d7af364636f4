"""cscore leaderboard"""

from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options, output
from cscore.corpus.leaderboards import tag_submission
from cscore.corpus.predictions import read_verdicts
from cscore.corpus.reading import read_pairs
from cscore.errors import InputError
from cscore.files import write_text
from cscore.progress import say


def leaderboard(
    test: Annotated[Path, typer.Argument(help="The test file of GLUECoS or LinCE.")],
    pred: Annotated[Path, typer.Argument(help="Predictions for it, in its order.")],
    task: options.TaskOption,
    out: Annotated[Path, typer.Option(help="The .txt file to write.")],
    train: Annotated[
        Path | None,
        typer.Option(
            help="The file whose spelling of labels is used; by default, train beside TEST."
        ),
    ] = None,
    languages: options.Languages = None,
) -> None:
    """Write predictions as the GLUECoS and LinCE leaderboards take them: a label a line."""
    train = train or test.with_name(f"train{test.suffix}")
    output.check_out(out, [test, pred, train], [".txt"])
    reader = options.Reader(languages=languages)
    if task == "nli":
        pairs, verdicts = read_pairs(test), read_verdicts(pred)
        ids = [verdict.id or pair.id for pair, verdict in zip(pairs, verdicts, strict=False)]
        if len(pairs) != len(verdicts) or ids != [pair.id for pair in pairs]:
            raise InputError(f"{pred} does not match {test}. Predict on it, and keep its order.")
        text = "\n".join(verdict.label for verdict in verdicts)
    elif not train.is_file():
        raise InputError(f"{train}: no such file. Name the benchmark's training file with --train.")
    else:
        predicted = reader.sentences(pred, task)
        text = tag_submission(test, predicted, task, train=train, languages=reader.codes())
    write_text(out, text)
    say(f"Wrote {out}")
