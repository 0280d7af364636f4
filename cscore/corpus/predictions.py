"""Any model's predictions: a corpus file, or the bare labels that leaderboards take."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from cscore.corpus.formats.drafts import NOT_FOUND, Draft, assemble
from cscore.corpus.formats.names import TAG, Naming, holds_predictions, plain
from cscore.corpus.reading import Columns, Source
from cscore.corpus.records import LAYER_OF, Sentence, TagTask, Verdict
from cscore.errors import InputError, some, warn
from cscore.files import numbered_lines
from cscore.switching.languages import own_codes


def read_predictions(
    path: str | Path,
    gold: Sequence[Sentence],
    *,
    task: TagTask,
    columns: Columns = None,
    languages: Mapping[str, str] | None = None,
    lang_key: str | None = None,
) -> list[Sentence]:
    """Read predicted tags. A file of labels alone, one a line, gets its tokens from `gold`."""
    source = Source(path)
    if not _is_bare(source):
        columns = _with_predicted(source, columns, LAYER_OF[task], beside="token")
        return source.sentences(task, columns, languages, lang_key).items
    drafts = _bare_drafts(source, gold, LAYER_OF[task])
    return assemble(drafts, f"{path}, line", own_codes(languages or {})).items


def read_verdicts(path: str | Path, *, columns: Columns = None) -> list[Verdict]:
    """Read entailment predictions: objects or a table with `label`, or one label a line."""
    source = Source(path)
    bare = _is_bare(source) and not Naming().role(source.text.split(maxsplit=1)[0])
    return source.verdicts("label" if bare else _with_predicted(source, columns, TAG, beside=TAG))


def _with_predicted(source: Source, columns: Columns, role: str, *, beside: str) -> Columns:
    """Files often hold gold labels beside the predicted ones, and those would score 100%."""
    naming = Naming.of(columns)
    names = source.names(naming, beside)
    found = [name for name in names if holds_predictions(name, role)]
    chosen = [name for name, own in naming.renamed.items() if own == role]
    chosen += [plain(name) for name, own in zip(names, naming.order, strict=False) if own == role]
    if found and chosen and chosen[0] not in map(plain, found):
        warn(f"{source.path}: {chosen[0]!r} is scored, not {some(found)}. See --pred-columns.")
    if chosen or naming.order or not found:
        return columns
    if len(found) > 1:
        raise InputError(
            f"{source.path}: has predictions under {some(found)}. "
            f"Choose one with --pred-columns {role}=NAME."
        )
    return [f"{own}={name}" for name, own in {**naming.renamed, found[0]: role}.items()]


def _is_bare(source: Source) -> bool:
    if source.has_objects or not source.text.strip():
        return False
    rows = (cells for _, cells in source.rows() if cells)
    return all(len(cells) == 1 or " ".join(cells) == NOT_FOUND for cells in rows)


def _bare_drafts(source: Source, gold: Sequence[Sentence], layer: str) -> Iterator[Draft]:
    lines = ((number, line.strip()) for number, line in numbered_lines(source.text))
    blocks = [list(block) for filled, block in groupby(lines, lambda x: bool(x[1])) if filled]
    blocks = [block for block in blocks if block[0][1] != NOT_FOUND]
    if len(blocks) != len(gold):
        raise InputError(
            f"{source.path}: has labels for {len(blocks):,} sentences, but the gold data has "
            f"{len(gold):,}. Write a label a line, with a blank line between sentences."
        )
    for sentence, block in zip(gold, blocks, strict=True):
        numbers, labels = zip(*block, strict=True)
        yield Draft(sentence.id, numbers, sentence.tokens, {layer: labels})
