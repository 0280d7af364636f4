"""cscore leaderboard: files for GLUECoS and LinCE, with a label for each line of the test file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated, cast

import typer

from cscore.cli import options, output
from cscore.data.formats.sentences import Loaded
from cscore.data.labels import NOT_FOUND, clean_label
from cscore.data.reading import read_pairs, without_blanks
from cscore.data.records import CONTRADICTION, ENTAILMENT, LAYER_OF, Sentence, TagTask
from cscore.errors import InputError, some
from cscore.evaluation.alignment import aligned, matched, naming
from cscore.files import numbered_lines, read_text, write_text
from cscore.progress import say
from cscore.tasks.scoring import refuse_copies
from cscore.tasks.table import TASKS
from cscore.text.languages import NEUTRAL, is_neutral, own_codes

_SENTENCE_HEADER = "# sent_enum = "


def leaderboard(
    test: Annotated[
        Path, typer.Argument(metavar="TEST", help="The test file of GLUECoS or LinCE.")
    ],
    pred: Annotated[Path, typer.Argument(metavar="PRED", help="Predictions for it.")],
    task: options.TaskOption,
    out: Annotated[Path, typer.Option(help="The .txt file to write.")],
    train: Annotated[
        Path | None,
        typer.Option(help="Spell labels as this file does. The default is train beside TEST."),
    ] = None,
    languages: options.Languages = None,
    pred_columns: options.PredColumns = None,
    labels: options.Labels = None,
) -> None:
    """Write a submission file for GLUECoS or LinCE."""
    train = train or test.with_name(f"train{test.suffix}")
    output.check_out(out, [test, pred, train], [".txt"])
    reader = options.Reader(languages=languages, pred_columns=pred_columns, labels=labels)
    predictions = partial(reader.predictions, pred, test, task=task)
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
        if len(predicted) == len(sentences):  # otherwise `_tag_submission` finds the gap
            with naming(pred, test):
                found = matched(sentences, predicted)
            predicted = [aligned(sentences[i], s)[0] for i, s in found.items()]
        text = _tag_submission(test, predicted, tagging, train=train, languages=reader.codes())
    write_text(out, text)
    say(f"Wrote {out}")


def _test_sentences(test: Path) -> list[Sentence]:
    """The sentences that need a prediction."""
    blocks = (tuple(cells[0] for cells in block if cells[0]) for block in _line_blocks(test))
    kept = [tokens for tokens in blocks if tokens not in ((), (NOT_FOUND,))]
    return [Sentence(str(number), tokens) for number, tokens in enumerate(kept, start=1)]


def _tag_submission(
    test: Path,
    predicted: Sequence[Sentence],
    task: TagTask,
    *,
    train: Path,
    languages: Mapping[str, str] | None = None,
) -> str:
    """The file's text, with labels spelt as in the last column of `train`. A deleted tweet keeps
    its placeholder, and a token that reading left out gets the commonest label."""
    written = Counter(
        cells[-1] for block in _line_blocks(train) for cells in block if len(cells) > 1
    )
    layer = LAYER_OF[task]
    used = {label for s in predicted for label in s.written(layer) or s.labels(task)}
    spelling = _spellings(written, task, own_codes(languages or {}), used)
    if unknown := used - set(spelling):
        raise InputError(
            f"{train} has no labels {some(sorted(unknown))}. Predict with a model trained on it."
        )
    filler, remaining, parts = written.most_common(1)[0][0], iter(predicted), []
    for number, block in enumerate(_line_blocks(test), start=1):
        tokens = [cells[0] for cells in block]
        if tokens == [NOT_FOUND]:
            parts.append(NOT_FOUND)
            continue
        words = tuple(filter(None, tokens))
        sentence = next(remaining, None) if words else Sentence("", ()).with_labels(task, ())
        if not sentence or sentence.tokens != words:
            raise InputError(
                f"{test}: sentence {number} has no prediction for its tokens. "
                "Predict on this file, and keep its order."
            )
        labels = iter(sentence.written(layer) or ())
        parts.append("\n".join(spelling[next(labels)] if token else filler for token in tokens))
    if next(remaining, None):
        raise InputError(f"{test}: has fewer sentences than the predictions. Predict on this file.")
    return "\n\n".join(parts)


def _line_blocks(path: Path) -> list[list[list[str]]]:
    lines = (line for _, line in numbered_lines(read_text(path)))
    rows = (line for line in lines if not line.startswith(_SENTENCE_HEADER))
    return [
        [[cell.strip() for cell in line.rstrip().split("\t")] for line in block]
        for filled, block in groupby(rows, lambda line: bool(line.strip()))
        if filled
    ]


def _spellings(
    written: Counter[str], task: TagTask, codes: Mapping[str, str], used: set[str]
) -> dict[str, str]:
    """Each label's commonest spelling. A neutral label that is never written gets that of `other`,
    or else of the commonest neutral class."""
    spelling: dict[str, str] = {}
    for label, _ in written.most_common():
        spelling.setdefault(clean_label(LAYER_OF[task], label, codes), label)
    if task == "lid" and (neutral := [*filter(is_neutral, spelling)]):
        usual = spelling.get(NEUTRAL, spelling[neutral[0]])
        return dict.fromkeys(filter(is_neutral, used), usual) | spelling
    return spelling
