"""Prediction files for GLUECoS and LinCE: a label a line, in step with the test file's lines."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

from cscore.data.labels import NOT_FOUND, clean_label
from cscore.data.records import LAYER_OF, Sentence, TagTask
from cscore.errors import InputError, some
from cscore.files import numbered_lines, read_text
from cscore.text.languages import NEUTRAL, is_neutral, own_codes

_SENTENCE_HEADER = "# sent_enum = "


def tag_submission(
    test: Path,
    predicted: Sequence[Sentence],
    task: TagTask,
    *,
    train: Path,
    languages: Mapping[str, str] | None = None,
) -> str:
    """Labels are spelt as in the last column of `train`. A deleted tweet keeps its placeholder,
    and a token that reading left out gets the commonest label."""
    written = Counter(
        cells[-1] for block in line_blocks(train) for cells in block if len(cells) > 1
    )
    layer = LAYER_OF[task]
    used = {label for s in predicted for label in s.written(layer) or s.labels(task)}
    spelling = _spellings(written, task, own_codes(languages or {}), used)
    if unknown := used - set(spelling):
        raise InputError(
            f"{train} has no labels {some(sorted(unknown))}. Predict with a model trained on it."
        )
    filler, remaining, parts = written.most_common(1)[0][0], iter(predicted), []
    for number, block in enumerate(line_blocks(test), start=1):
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


def line_blocks(path: Path) -> list[list[list[str]]]:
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
