"""cscore leaderboard"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, cast

import typer

from cscore.cli import options, output
from cscore.data.formats.sentences import Loaded
from cscore.data.labels import NOT_FOUND
from cscore.data.leaderboards import line_blocks, tag_submission
from cscore.data.reading import read_pairs, without_blanks
from cscore.data.records import CONTRADICTION, ENTAILMENT, LAYER_OF, Sentence, TagTask
from cscore.errors import InputError, some
from cscore.evaluation.alignment import aligned, matched, naming
from cscore.files import write_text
from cscore.progress import say
from cscore.tasks.scoring import refuse_copies
from cscore.tasks.table import TASKS


def leaderboard(
    test: Annotated[Path, typer.Argument(help="The test file of GLUECoS or LinCE.")],
    pred: Annotated[Path, typer.Argument(help="Predictions for it.")],
    task: options.TaskOption,
    out: Annotated[Path, typer.Option(help="The .txt file to write.")],
    train: Annotated[
        Path | None,
        typer.Option(
            help="The file whose spelling of labels is used; by default, train beside TEST."
        ),
    ] = None,
    languages: options.Languages = None,
    pred_columns: options.PredColumns = None,
    labels: options.Labels = None,
) -> None:
    """Write predictions as the GLUECoS and LinCE leaderboards take them: a label a line."""
    train = train or test.with_name(f"train{test.suffix}")
    output.check_out(out, [test, pred, train], [".txt"])
    reader = options.Reader(languages=languages)
    predictions = partial(
        reader.predictions, pred, test, task=task, columns=pred_columns, labels=labels
    )
    if task == "nli":
        # A test file's labels are dummies, which a real prediction may repeat.
        pairs = [replace(pair, label=None) for pair in read_pairs(test)]
        with naming(pred, test):
            answers = [verdict.label for verdict in matched(pairs, predictions(pairs)).values()]
        if unknown := sorted(set(answers) - {ENTAILMENT, CONTRADICTION}):
            raise InputError(
                f"{pred}: has {some(unknown)} where the leaderboard takes {ENTAILMENT!r} or "
                f"{CONTRADICTION!r}. Map each with --labels {unknown[0][:40]}=LABEL."
            )
        text = "\n".join(answers)
    elif task not in LAYER_OF:
        raise InputError(f"Leaderboard files are written for pos, ner, lid and nli, not {task}.")
    elif not train.is_file():
        raise InputError(f"{train}: no such file. Name the benchmark's training file with --train.")
    else:
        sentences, tagging = _test_sentences(test), cast(TagTask, task)
        predicted = without_blanks(Loaded(predictions(sentences))).items
        refuse_copies(predicted, TASKS[task])
        if len(predicted) == len(sentences):  # otherwise `tag_submission` finds the gap
            with naming(pred, test):
                found = matched(sentences, predicted)
            predicted = [aligned(sentences[i], s)[0] for i, s in found.items()]
        text = tag_submission(test, predicted, tagging, train=train, languages=reader.codes())
    write_text(out, text)
    say(f"Wrote {out}")


def _test_sentences(test: Path) -> list[Sentence]:
    """The sentences that need a prediction."""
    blocks = (tuple(cells[0] for cells in block if cells[0]) for block in line_blocks(test))
    kept = [tokens for tokens in blocks if tokens not in ((), (NOT_FOUND,))]
    return [Sentence(str(number), tokens) for number, tokens in enumerate(kept, start=1)]
