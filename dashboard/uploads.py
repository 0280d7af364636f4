"""A visitor's file, read in memory as the command line would read it."""

from typing import Any

import streamlit as st

from cscore.corpus.reading import Source
from cscore.errors import InputError, collected_warnings
from cscore.files import decoded
from dashboard import parts
from dashboard.sharing import ONE_AT_A_TIME


def uploaded(title: str, megabytes: int, *, pairs: bool = False) -> list[Any] | None:
    """Its sentences, or with `pairs` whichever it holds. None until there is a file."""
    file = st.file_uploader(title, max_upload_size=megabytes)
    if file is None:
        return None
    if file.size > megabytes * 2**20:
        raise InputError(f"{file.name}: larger than {megabytes} MB. Use the cscore command.")
    items, warnings = _read(file.name, file.getvalue(), pairs)
    for message in warnings:
        parts.problem(message)
    return items


@st.cache_resource(max_entries=4, ttl="1h", show_spinner="Reading the file")
def _read(name: str, content: bytes, pairs: bool) -> tuple[list[Any], list[str]]:
    with ONE_AT_A_TIME, collected_warnings() as warnings:
        source = Source(name, decoded(content, name))
        items: list[Any]
        items = source.pairs() if pairs and source.holds_pairs() else source.sentences().items
        source.require(items)
    return items, warnings
