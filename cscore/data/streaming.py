"""Sentences in chunks, so that memory does not grow with the input."""

from collections.abc import Iterable, Iterator, Mapping

from cscore.data.formats.drafts import Draft, assemble
from cscore.data.reading import Parsed
from cscore.data.records import Sentence

CHUNK_TOKENS = 20_000


def sentence_chunks(parsed: Parsed, codes: Mapping[str, str]) -> Iterator[list[Sentence]]:
    """A file with a token a row is one chunk, since all of it tells what its columns are."""
    for chunk in draft_chunks(parsed.drafts) if parsed.table else [parsed.drafts]:
        yield assemble(chunk, parsed.at, codes).items


def draft_chunks(drafts: Iterable[Draft]) -> Iterator[list[Draft]]:
    """The first chunk has a token, if any has."""
    chunk, size, started = [], 0, False
    for draft in drafts:
        chunk.append(draft)
        size += len(draft.tokens) + 1
        started = started or bool(draft.tokens)
        if started and size >= CHUNK_TOKENS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
