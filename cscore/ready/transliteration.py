"""A tagged text with its Hindi in one script, and all else as it was."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal, get_args

import regex

from cscore.data.formats.names import ReadOptions
from cscore.data.formats.roles import find_roles
from cscore.data.formats.table import Table, as_text
from cscore.data.records import Sentence
from cscore.data.stored import write_texts
from cscore.data.writing import refuse_to_empty, write_table
from cscore.errors import InputError
from cscore.files import read_json
from cscore.text.languages import NEUTRAL
from cscore.text.transliteration import DEVANAGARI_WORD, SHIPPED, normal, shipped_transliterator

Script = Literal["native", "roman"]
USUAL_SPELLINGS = SHIPPED / "usual_spellings.json"
_PLAIN = regex.compile(r"[A-Za-z]+(?:-[A-Za-z]+)*")
# The letter model may put one before a vowel sign in a word that it does not know.
_STRAY_VIRAMA = regex.compile(r"\u094d(?=\p{M})")
_LINK_OR_TAG = regex.compile(r"[#@/]|^www\.")


def transliterated(sentence: Sentence, to: Script) -> str:
    """The sentence needs its text, its offsets and language ids."""
    if to not in get_args(Script):
        raise InputError(f"There is no script {to!r}. Use native or roman.")
    tokens, model = sentence.tokens, shipped_transliterator()
    if sentence.lang is None or not {*sentence.lang} <= {"hi", "en", NEUTRAL}:
        raise InputError("Only Hindi-English can be transliterated. Use the pair hi-en.")
    words = model.to_native(tokens, _to_convert(sentence, names=to == "native"))
    text, parts, done = sentence.text or "", [], 0
    for token, word, (start, end) in zip(tokens, words, sentence.offsets or (), strict=True):
        if to == "roman" and not _LINK_OR_TAG.search(token):
            word = _with_capitals_of(token, in_roman_letters(word))
        elif word != token:
            word = _STRAY_VIRAMA.sub("", word)
        if word != token:
            parts += [text[done:start], word]
            done = end
    return "".join(parts) + text[done:]


def write_transliterated(
    path: Path,
    table: Table,
    content: bytes | None,
    options: ReadOptions,
    convert: Callable[[str], str],
    to: Script,
) -> None:
    """Lines stay lines, and a table gains a column. `content` is the file that gave the table."""
    if not (rows := [(number, row) for number, row in table.rows() if row]):
        refuse_to_empty(path)
    if table.kind == "lines" and content is not None:
        lines = (line.decode("utf-8-sig") for line in content.splitlines(keepends=True))
        return write_texts(path, map(convert, lines))
    roles = find_roles(table, options)
    if roles.by_token or not (column := roles.column("text")):
        raise InputError("Transliteration needs a whole text in each row. Add --columns text=NAME.")
    name = f"{column}_{to}"
    while any(name in row for _, row in rows) or name in table.names:
        name = f"new_{name}"
    rows = [(number, row | {name: convert(as_text(row.get(column)))}) for number, row in rows]
    return write_table(path, [rows], table)


def _to_convert(sentence: Sentence, names: bool) -> list[bool]:
    """Hindi words, and perhaps the names that stand beside one, unless like IPL or iPhone."""
    languages, chosen = sentence.labels("lid"), []
    for i, token in enumerate(sentence.tokens):
        is_hindi = languages[i] == "hi"
        if sentence.pos and sentence.pos[i] == "PROPN" and languages[i] != "en":
            sides = languages[i::-1], languages[i:]
            nearest = (next((code for code in side if code != NEUTRAL), "") for side in sides)
            is_hindi = names and token[1:].islower() and "hi" in nearest
        chosen.append(is_hindi and bool(_PLAIN.fullmatch(token)))
    return chosen


def in_roman_letters(text: str) -> str:
    usual = DEVANAGARI_WORD.sub(lambda word: _usual_spellings().get(normal(word[0]), word[0]), text)
    return shipped_transliterator().to_roman(usual)


@cache
def _usual_spellings() -> dict[str, str]:
    return dict(read_json(USUAL_SPELLINGS))


def _with_capitals_of(token: str, word: str) -> str:
    if word == token or not _PLAIN.fullmatch(token):
        return word
    return word.upper() if token[1:].isupper() else word.title() if token[0].isupper() else word
