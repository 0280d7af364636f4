"""Column files: a token a line, its labels beside it, and a blank line between sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cscore.corpus.labels import clean_label
from cscore.corpus.records import LAYER_OF, LAYERS, Sentence, TagTask
from cscore.errors import InputError, warn
from cscore.files import numbered_lines
from cscore.switching.languages import NEUTRAL, is_known, language_code

SKIP = "_"
SUSPICIOUS_LENGTH = 1000
_NAMES = {
    **dict.fromkeys(["token", "tokens", "word", "words", "form"], "token"),
    **dict.fromkeys(["lang", "language", "lid", "langid", "lang_id"], "lang"),
    **dict.fromkeys(["pos", "upos", "pos_tag"], "pos"),
    **dict.fromkeys(["ner", "entity", "ner_tag"], "ner"),
}
_TASK_NAMES = ("tag", "label")
_METADATA = re.compile(r"# ?[\w.-]+ = ")


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    cells: list[str]


def parse_columns(
    text: str, path: Path, *, columns: Sequence[str] | None = None, task: TagTask | None = None
) -> list[Sentence]:
    """Read with the given column names, else the header's, else those that the labels imply."""
    blocks = list(_blocks(text))
    header = _header(blocks[0][0].cells, task) if blocks else None
    if header:
        del blocks[0][0]
    blocks = [block for block in blocks if block]
    if not blocks:
        return []
    names = _named(columns) if columns else header or _implied(blocks, path, task)
    for name in ("token", *LAYERS):
        if names.count(name) > 1 or "token" not in names:
            raise InputError(
                f"{path}: the columns are {','.join(names)}. Name one token column, "
                "and each other column at most once, with --columns."
            )
    longest = max(blocks, key=len)
    if len(longest) > SUSPICIOUS_LENGTH:
        warn(
            f"{path}, line {longest[0].line}: a sentence of {len(longest):,} tokens starts here. "
            "Are the blank lines between sentences missing?"
        )
    return [_sentence(str(n), block, names, path) for n, block in enumerate(blocks, start=1)]


def _blocks(text: str) -> Iterator[list[_Row]]:
    tabs = re.search(r"\S *\t[ \t]*\S", text) is not None
    block: list[_Row] = []
    for number, line in numbered_lines(text):
        content = line.strip()
        if not content or content.startswith("-DOCSTART-"):
            if block:
                yield block
            block = []
        elif block or not _is_comment(content, tabs):
            cells = [cell.strip() for cell in line.split("\t")] if tabs else content.split()
            while not cells[-1]:
                cells.pop()
            block.append(_Row(number, cells))
    if block:
        yield block


def _is_comment(line: str, tabs: bool) -> bool:
    """Hashtags are tokens, so a `#` alone does not make a comment."""
    return bool(_METADATA.match(line)) or (tabs and line.startswith("# ") and "\t" not in line)


def _header(cells: Sequence[str], task: TagTask | None) -> list[str] | None:
    """A header names the token column and a label column; `word en NOUN` is a token."""
    known = _NAMES | dict.fromkeys(_TASK_NAMES, LAYER_OF[task] if task else SKIP)
    names = [known.get(cell.lower()) for cell in cells]
    if "token" not in names or sum(name is not None for name in names) < 2:
        return None
    return [name or SKIP for name in names]


def _named(columns: Sequence[str]) -> list[str]:
    names = [column.strip().lower() for column in columns]
    for name in names:
        if name != SKIP and name not in _NAMES:
            raise InputError(f"--columns: {name!r} is no column. Use token, lang, pos, ner or _.")
    return [_NAMES.get(name, SKIP) for name in names]


def _implied(blocks: list[list[_Row]], path: Path, task: TagTask | None) -> list[str]:
    """Tokens come first, languages are known by their spelling, and one column may be left."""
    rows = [row.cells for block in blocks for row in block]
    width = len(rows[0])
    names = ["token"] + [
        "lang" if _holds_languages([row[i] for row in rows if len(row) > i]) else SKIP
        for i in range(1, width)
    ]
    wanted = LAYER_OF[task] if task else None
    if wanted and wanted not in names and names.count(SKIP) == 1:
        names[names.index(SKIP)] = wanted
    numbered = width > 1 and all(row[0][:1].isdigit() for row in rows)
    if numbered or (wanted and wanted not in names):
        raise InputError(
            f"{path}, line {blocks[0][0].line}: cannot tell which of the {width} column(s) hold "
            f"the tokens{f' and the {wanted} labels' if wanted else ''}. Name the columns in a "
            "header row or with --columns, such as token,lang,pos (_ skips one)."
        )
    return names


def _holds_languages(labels: Sequence[str]) -> bool:
    known = [label for label in labels if is_known(label)]
    return len(known) > len(labels) / 2 and any(language_code(k) != NEUTRAL for k in set(known))


def _sentence(sentence_id: str, rows: list[_Row], names: list[str], path: Path) -> Sentence:
    values: dict[str, list[str]] = {name: [] for name in names if name != SKIP}
    for row in rows:
        try:
            for name, cell in zip(names, _fitted(row.cells, names), strict=True):
                if name == "token" and not cell:
                    raise InputError("the token is empty. Fill it in or remove the line.")
                if name != SKIP:
                    values[name].append(cell if name == "token" else clean_label(name, cell))
        except InputError as error:
            raise InputError(f"{path}, line {row.line}: {error}") from error
    tokens = tuple(values.pop("token"))
    return Sentence(sentence_id, tokens, **{name: tuple(v) for name, v in values.items()})


def _fitted(cells: list[str], names: list[str]) -> list[str]:
    """One cell a column. Only a last language label, or what is skipped, may be left out."""
    if len(cells) > len(names) or not {"lang", SKIP}.issuperset(names[len(cells) :]):
        raise InputError(
            f"{len(cells)} column(s) where {len(names)} were expected ({','.join(names)}). "
            "Correct the line, or name the columns with --columns."
        )
    return cells + [""] * (len(names) - len(cells))
