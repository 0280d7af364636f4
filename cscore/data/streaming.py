"""Sentences in chunks, so that memory does not grow with the input."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from cscore.data.formats.drafts import Draft, assemble
from cscore.data.formats.hub import is_dataset
from cscore.data.reading import Columns, Source
from cscore.data.records import Sentence
from cscore.files import streamed_lines, whole_text
from cscore.text.languages import own_codes

CHUNK_TOKENS = 20_000
# As much as any test of a file's format reads.
_HEAD_CHARACTERS = 20_000


def sentence_chunks(
    path: Path, columns: Columns, languages: Mapping[str, str], lang_key: str | None
) -> Iterator[list[Sentence]]:
    """Raw text and JSON Lines may be of any size. A table is read whole, since its layout is."""
    if is_dataset(path):
        source = Source(path)
    else:
        lines, head, size = streamed_lines(path), [], 0
        while size < _HEAD_CHARACTERS and (line := next(lines, None)):
            head.append(line)
            size += len(line[1]) + 1
        source = Source(path, "\n".join(text for _, text in head))
        if drafts := source.line_drafts(chain(head, lines), columns):
            for chunk in _chunks(_named(drafts)):
                yield assemble(chunk, f"{path}, line", own_codes(languages)).items
            return
        source = Source(path, whole_text(chain(head, lines), path))
    yield source.sentences(None, columns, languages, lang_key).items


def _named(drafts: Iterable[Draft]) -> Iterator[Draft]:
    for position, draft in enumerate(drafts, start=1):
        draft.id = draft.id or str(position)
        yield draft


def _chunks(drafts: Iterable[Draft]) -> Iterator[list[Draft]]:
    chunk, size = [], 0
    for draft in drafts:
        chunk.append(draft)
        size += len(draft.tokens) + 1
        if size >= CHUNK_TOKENS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
