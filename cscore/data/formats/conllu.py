"""CoNLL-U: words with their UPOS, and with language and entity from the MISC column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any
from unicodedata import normalize

from cscore.data.formats.delimited import comment_lines, quoted_comment, read_comments
from cscore.data.formats.table import Cells, Row
from cscore.data.records import LAYERS, Sentence
from cscore.errors import InputError, some, warn
from cscore.files import numbered_lines
from cscore.text.languages import is_neutral

_LANG_KEY = "Lang"
# `Lang` takes only language codes, and `ne` would be Nepali.
_NEUTRAL_KEY = "Neutral"
_CARRIED = ("lemma", "xpos", "feats", "head", "deprel", "deps")
_COLUMNS = ("id", "form", "lemma", "upos", *_CARRIED[1:], "misc")
# The key of `extra` for the lines of multiword ranges and empty nodes.
_NODES = "other_nodes"
_SPACE = "SpaceAfter"
_HAS_UPOS = re.compile(r"^\d+\t[^\t\n]*\t[^\t\n]*\t[^_]", re.MULTILINE)
_FIRST_WORD = re.compile(r"(?:\s*#.*\n)*+\s*(?:1|1-\d+|0\.1)(?:\t[^\t\n]+){9}$", re.MULTILINE)
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_LANGUAGE_LIKE_KEY = re.compile(r"[\t|](\w{0,20}lang\w{0,20}|csid|lid)=", re.IGNORECASE)


def is_conllu(text: str) -> bool:
    return _FIRST_WORD.match(text[:20_000]) is not None


def conllu_rows(text: str, path: Path, lang_key: str | None) -> Iterator[Row]:
    """A row for each sentence. A word without a language is neutral, and one without `ner` is
    outside entities. XPOS is read if no word has a UPOS."""
    key = lang_key or _language_key(text)
    keys = {"lang": [key, _NEUTRAL_KEY] if key.lower() == "lang" else [key], "ner": ["ner"]}
    patterns = {
        layer: re.compile(rf"[\t|](?:{'|'.join(map(re.escape, names))})=([^|\t\n]*)", re.IGNORECASE)
        for layer, names in keys.items()
    }
    patterns = {layer: pattern for layer, pattern in patterns.items() if pattern.search(text)}
    if "lang" not in patterns:
        _report_other_keys(text, path, lang_key)
    layer_keys = {name.lower() for layer in patterns for name in keys[layer]}
    tags = "upos" if _HAS_UPOS.search(text) else "xpos"
    for notes, words in _sentences(text, path):
        lines, cells = zip(*words, strict=True)
        columns = dict(zip(_COLUMNS, map(list, zip(*cells, strict=True)), strict=True))
        miscs = columns["misc"]
        row = read_comments(line for line in notes if line.startswith("#"))
        row |= _misc_columns(miscs, layer_keys)
        row = {f"extra_{k}" if k in ("tokens", *LAYERS) else k: value for k, value in row.items()}
        row["tokens"] = [form.strip() or form for form in columns["form"]]
        for key in ("upos", *_CARRIED):
            if set(columns[key]) != {"_"}:
                row["pos" if key == tags else key] = columns[key]
        for layer, pattern in patterns.items():
            row[layer] = [found[1] if (found := pattern.search(f"|{m}")) else "O" for m in miscs]
        if "offsets" in row:
            row.pop(_SPACE, None)  # they say the same
        if nodes := [line for line in notes if not line.startswith("#")]:
            row[_NODES] = "\n".join(nodes)
        yield lines[0], row


def conllu_block(
    sentence: Sentence, notes: dict[str, Any], columns: Mapping[str, list[str]], is_ud: bool
) -> str:
    """Write one sentence. A token's other values go into the column of their name, or else MISC. `#
    text` is what the words spell, as the format asks, and a differing text follows as JSON."""
    names = {"token": "form", "lang": _LANG_KEY, "pos": "upos" if is_ud else "xpos"}
    names |= {} if is_ud else {"xpos": "extra_xpos"}
    columns = {names.get(key, key): cells for key, cells in columns.items()}
    for key in notes.keys() & {*_CARRIED, "misc", _SPACE}:  # the same for every word
        columns[key] = [notes.pop(key) or ""] * len(sentence.tokens)
    if sentence.offsets:
        joined = [end == start for (_, end), (start, _) in pairwise(sentence.offsets)]
        columns[_SPACE] = ["No" * is_joined for is_joined in [*joined, False]]
    nodes = [n for n in str(notes.pop(_NODES, "")).split("\n") if _RANGE_OR_EMPTY_NODE.match(n)]
    spaces = columns.get(_SPACE, [""] * len(sentence.tokens))
    spelt = "".join(w + " " * (s != "No") for w, s in zip(sentence.tokens, spaces, strict=True))
    text = notes.pop("text", None)
    spelt = normalize("NFC", " ".join((text if nodes and text else spelt).split()))
    for number, cells in enumerate(zip(*columns.values(), strict=True), start=1):
        cell = {key: v for key, v in zip(columns, cells, strict=True) if v not in ("", "_")}
        items = [_misc_item(key, value) for key, value in cell.items() if key not in _COLUMNS]
        cell |= {"id": str(number), "misc": "|".join(filter(None, [*items, cell.get("misc")]))}
        nodes.append(normalize("NFC", "\t".join(cell.get(key) or "_" for key in _COLUMNS)))
    lines = comment_lines({"sent_id": "_".join(sentence.id.split())} | notes | {"text": spelt})
    if text and text != spelt:
        lines.append(quoted_comment("text", text))
    return "\n".join([*lines, *sorted(nodes, key=_place), "\n"])


def _misc_item(key: str, value: str) -> str:
    return f"{_NEUTRAL_KEY if key == _LANG_KEY and is_neutral(value) else key}={value}"


def _place(line: str) -> tuple[int, bool]:
    """A sort key that puts a range before its first word, and an empty node after its word."""
    number, mark = re.findall(r"^(\d{1,9})(.)", line)[0]
    return int(number), mark == "."


def _misc_columns(miscs: Sequence[str], layer_keys: set[str]) -> dict[str, list[str]]:
    """A column for each MISC key that is not a layer. Items without a key stay in `misc`."""
    columns: dict[str, list[str]] = defaultdict(lambda: [""] * len(miscs))
    for i, misc in enumerate(miscs):
        for item in misc.split("|"):
            key, _, value = item.partition("=")
            if item == "_" or key.lower() in layer_keys:
                continue
            if key and value and key not in _COLUMNS and not columns[key][i]:
                columns[key][i] = value
            else:
                columns["misc"][i] = f"{columns['misc'][i]}|{item}".removeprefix("|")
    return columns


def _sentences(text: str, path: Path) -> Iterator[tuple[list[str], list[Cells]]]:
    """For each sentence, its comments, ranges and empty nodes, and then its words."""
    notes, words = list[str](), list[Cells]()
    for number, line in numbered_lines(f"{text}\n"):
        line = line.lstrip() if line.startswith("# text = ") else line.strip()
        if words and (not line or line.startswith(("#", "1\t", "1-", "0."))):
            yield notes, words
            notes, words = [], []
        cells = line.split("\t")
        if len(cells) == 10 and cells[0].isdecimal():
            words.append((number, cells))
        elif line.startswith("#") or _RANGE_OR_EMPTY_NODE.fullmatch(cells[0]):
            notes.append(line)
        elif line:
            raise InputError(
                f"{path}, line {number}: not a CoNLL-U word, which is a number and nine more "
                "tab-separated columns. Correct the line, or read the file with --columns."
            )


def _language_key(text: str) -> str:
    """`Lang`, or else the only key that is named like it."""
    keys = {key.lower() for key in _LANGUAGE_LIKE_KEY.findall(text)}
    return keys.pop() if len(keys) == 1 else _LANG_KEY


def _report_other_keys(text: str, path: Path, asked: str | None) -> None:
    others = sorted(set(_LANGUAGE_LIKE_KEY.findall(text)))
    problem = f"{path}: no word has {asked or _LANG_KEY}= in its MISC column"
    remedy = f"; it has {some(others)}. Name the language's key with --lang-key."
    if asked:
        raise InputError(problem + (remedy if others else ". Correct --lang-key."))
    if others:
        warn(problem + remedy)
