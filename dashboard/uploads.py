"""A visitor's file, read in memory as the command line would read it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import streamlit as st

from cscore.data.overview import inspect_corpus
from cscore.data.reading import Source
from cscore.errors import InputError, collected_warnings
from dashboard import parts
from dashboard.sharing import ONE_AT_A_TIME


@dataclass(frozen=True)
class Upload:
    items: list[Any]
    warnings: list[str]

    @cached_property
    def audit(self) -> dict[str, Any]:
        return inspect_corpus(self.items)


def uploaded(title: str, megabytes: int, *, pairs: bool = False) -> Upload | None:
    """Read as sentences, or with `pairs` as whichever it holds. None until there is a file."""
    file = st.file_uploader(title, max_upload_size=megabytes)
    if file is None:
        return None
    if file.size > megabytes * 2**20:
        raise InputError(f"{file.name}: larger than {megabytes} MB. Use the cscore command.")
    upload = _read(file.name, file.getvalue(), pairs)
    for message in upload.warnings:
        parts.problem(message)
    return upload


@st.cache_resource(max_entries=4, ttl="1h", show_spinner="Reading the file")
def _read(name: str, content: bytes, pairs: bool) -> Upload:
    with ONE_AT_A_TIME, collected_warnings() as warnings:
        source = Source(name, content)
        items: list[Any]
        items = source.pairs() if pairs and source.holds_pairs() else source.sentences().items
        source.require(items)
    return Upload(items, warnings)
