"""CoNLL-U: words with their UPOS, and with language and entity from the MISC column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from cscore.data.formats.cells import Row
from cscore.data.formats.columns import layers_of, token_rows
from cscore.data.formats.drafts import MAX_SENTENCE_TOKENS, Draft, too_long
from cscore.data.formats.extras import IN_COMMENTS, Keys, comment_lines, read_comments
from cscore.data.records import Sentence
from cscore.errors import InputError, some, warn
from cscore.files import numbered_lines
from cscore.text.languages import is_neutral

LANG_KEY = "Lang"
# `Lang` takes only language codes, and `ne` would be Nepali.
NEUTRAL_KEY = "Neutral"
_CARRIED = ("lemma", "xpos", "feats", "head", "deprel", "deps")
_COLUMNS = ("id", "form", "lemma", "upos", *_CARRIED[1:], "misc")
# The key of `extra` for the lines of multiword ranges and empty nodes.
_NODES = "other_nodes"
_FIRST_WORD = re.compile(r"(?:\s*#.*\n)*+\s*(?:1|1-\d+|0\.1)(?:\t[^\t\n]+){9}$", re.MULTILINE)
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_LANGUAGE_LIKE_KEY = re.compile(r"[\t|](\w{0,20}lang\w{0,20}|csid|lid)=", re.IGNORECASE)


def is_conllu(text: str) -> bool:
    return _FIRST_WORD.match(text[:20_000]) is not None


def conllu_drafts(text: str, path: Path, lang_key: str | None) -> Iterator[Draft]:
    """A word without the language key is neutral, and one without `ner` is outside entities."""
    key = lang_key or _language_key(text)
    keys = {"lang": [key, NEUTRAL_KEY] if key.lower() == "lang" else [key], "ner": ["ner"]}
    patterns = {
        layer: re.compile(rf"[\t|](?:{'|'.join(map(re.escape, names))})=([^|\t\n]*)", re.IGNORECASE)
        for layer, names in keys.items()
    }
    patterns = {layer: pattern for layer, pattern in patterns.items() if pattern.search(text)}
    if "lang" not in patterns:
        _report_other_keys(text, path, lang_key)
    own = {name.lower() for layer in patterns for name in keys[layer]}
    for notes, words in _sentences(text, path):
        lines, rows = zip(*words, strict=True)
        columns = dict(zip(_COLUMNS, zip(*rows, strict=True), strict=True))
        tags, miscs = columns["upos"], columns["misc"]
        labels: dict[str, Sequence[str]] = {} if set(tags) == {"_"} else {"pos": tags}
        for layer, pattern in patterns.items():
            labels[layer] = [found[1] if (found := pattern.search(f"|{m}")) else "O" for m in miscs]
        extra = read_comments(line for line in notes if line.startswith("#"))
        extra |= {key: list(columns[key]) for key in _CARRIED if set(columns[key]) != {"_"}}
        extra |= _misc_columns(miscs, own)
        if nodes := [line for line in notes if not line.startswith("#")]:
            extra[_NODES] = "\n".join(nodes)
        forms = [form.strip() or form for form in columns["form"]]
        yield Draft(extra.pop("sent_id", None), lines, forms, labels, extra)


def format_conllu(sentences: Sequence[Sentence], keys: Keys) -> str:
    """An extra value of each token goes to the column of its name, or else into MISC."""
    layers = layers_of(sentences)
    columns = {
        key: True
        for key in keys
        if (keys[key] and key not in IN_COMMENTS) or key in (*_CARRIED, "misc")
    }
    comments = [key for key in keys if key not in (*columns, _NODES, "sent_id")]
    names = ["form", *({"lang": LANG_KEY, "pos": "upos"}.get(x, x) for x in layers), *columns]
    in_misc = [name for name in dict.fromkeys(names) if name not in _COLUMNS]
    lines = []
    for sentence in sentences:
        extra = sentence.extra or {}
        lines.append(f"# sent_id = {sentence.id}")
        lines += [] if extra.get("text") else [f"# text = {' '.join(sentence.tokens)}"]
        lines += comment_lines(sentence, comments)
        nodes = [n for n in str(extra.get(_NODES)).split("\n") if _RANGE_OR_EMPTY_NODE.match(n)]
        for number, row in enumerate(token_rows(sentence, layers, columns, empty="_"), start=1):
            cell = dict(zip(names, row, strict=True)) | {"id": str(number)}
            items = [_misc_item(name, cell[name]) for name in in_misc if cell[name] != "_"]
            items += [cell["misc"]] if cell.get("misc", "_") != "_" else []
            cell["misc"] = "|".join(items) or "_"
            nodes.append("\t".join(cell.get(name, "_") for name in _COLUMNS))
        lines += [*sorted(nodes, key=_place), ""]
    return "".join(f"{line}\n" for line in lines)


def _misc_item(key: str, value: str) -> str:
    return f"{NEUTRAL_KEY if key == LANG_KEY and is_neutral(value) else key}={value}"


def _place(line: str) -> tuple[int, bool]:
    """Where a node stands: a range before its first word, and an empty node after its word."""
    number, mark = re.findall(r"^(\d{1,9})(.)", line)[0]
    return int(number), mark == "."


def _misc_columns(miscs: Sequence[str], own: set[str]) -> dict[str, list[str]]:
    """The values of each MISC key that is no label. `misc` gets the items that have no key."""
    columns: dict[str, list[str]] = defaultdict(lambda: [""] * len(miscs))
    for i, misc in enumerate(miscs):
        for item in misc.split("|"):
            key, _, value = item.partition("=")
            if item == "_" or key.lower() in own:
                continue
            if key and value and key not in _COLUMNS and not columns[key][i]:
                columns[key][i] = value
            else:
                columns["misc"][i] = f"{columns['misc'][i]}|{item}".removeprefix("|")
    return columns


def _sentences(text: str, path: Path) -> Iterator[tuple[list[str], list[Row]]]:
    """Each sentence's words, after its other lines: comments, ranges and empty nodes."""
    notes, words = list[str](), list[Row]()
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
        if len(words) > MAX_SENTENCE_TOKENS:
            raise too_long(f"{path}, line {words[0][0]}")


def _language_key(text: str) -> str:
    """`Lang`, or else the only key that is named like it."""
    keys = {key.lower() for key in _LANGUAGE_LIKE_KEY.findall(text)}
    return keys.pop() if len(keys) == 1 else LANG_KEY


def _report_other_keys(text: str, path: Path, asked: str | None) -> None:
    others = sorted(set(_LANGUAGE_LIKE_KEY.findall(text)))
    problem = f"{path}: no word has {asked or LANG_KEY}= in its MISC column"
    remedy = f"; it has {some(others)}. Name the language's key with --lang-key."
    if asked:
        raise InputError(problem + (remedy if others else ". Correct --lang-key."))
    if others:
        warn(problem + remedy)
