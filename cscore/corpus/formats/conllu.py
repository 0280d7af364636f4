"""CoNLL-U: words with their UPOS, and with language and entity from the MISC column."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cscore.corpus.formats.columns import comment_lines, layers_of, token_rows
from cscore.corpus.formats.drafts import MAX_SENTENCE_TOKENS, Draft, too_long
from cscore.corpus.records import Sentence
from cscore.errors import InputError, some, warn
from cscore.files import numbered_lines

LANG_KEY = "Lang"
_FIRST_WORD = re.compile(r"^1(?:\t[^\t\n]+){9}$", re.MULTILINE)
_COMMENT = re.compile(r"#\s*([\w.-]+)\s*=\s*(.*\S)")
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_LANGUAGE_LIKE_KEY = re.compile(r"[\t|](\w{0,20}lang\w{0,20}|csid|lid)=", re.IGNORECASE)


def is_conllu(text: str) -> bool:
    return _FIRST_WORD.search(text[:20_000]) is not None


def conllu_drafts(text: str, path: Path, lang_key: str | None) -> Iterator[Draft]:
    """A word without the language key is neutral, and one without `ner` is outside entities."""
    keys = {"lang": lang_key or LANG_KEY, "ner": "ner"}
    patterns = {
        layer: re.compile(rf"[\t|]{re.escape(key)}=([^|\t\n]*)", re.IGNORECASE)
        for layer, key in keys.items()
    }
    patterns = {layer: pattern for layer, pattern in patterns.items() if pattern.search(text)}
    if "lang" not in patterns:
        _report_other_keys(text, path, lang_key)
    for comments, words in _sentences(text, path):
        lines, forms, tags, miscs = zip(*words, strict=True)
        labels: dict[str, Sequence[str]] = {} if set(tags) == {"_"} else {"pos": tags}
        for layer, pattern in patterns.items():
            labels[layer] = [found[1] if (found := pattern.search(m)) else "O" for m in miscs]
        yield Draft(comments.pop("sent_id", None), lines, forms, labels, comments)


def format_conllu(sentences: Sequence[Sentence]) -> str:
    layers = layers_of(sentences)
    lines = []
    for sentence in sentences:
        lines += [f"# sent_id = {sentence.id}", f"# text = {' '.join(sentence.tokens)}"]
        lines += comment_lines(sentence)
        for number, (token, *labels) in enumerate(token_rows(sentence, layers), start=1):
            label = dict(zip(layers, labels, strict=True))
            keys = (("lang", LANG_KEY), ("ner", "ner"))
            misc = "|".join(f"{key}={label[layer]}" for layer, key in keys if layer in label)
            cells = [str(number), token, "_", label.get("pos", "_"), *"_____", misc or "_"]
            lines.append("\t".join(cells))
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def _sentences(
    text: str, path: Path
) -> Iterator[tuple[dict[str, str], list[tuple[int, str, str, str]]]]:
    comments, words = dict[str, str](), list[tuple[int, str, str, str]]()
    for number, line in numbered_lines(f"{text}\n"):
        line = line.strip()
        if words and (not line or line.startswith(("#", "1\t"))):
            yield comments, words
            comments, words = {}, []
        if not line or line.startswith("#"):
            comments |= {found[1]: found[2]} if (found := _COMMENT.match(line)) else {}
            continue
        cells = line.split("\t")
        if len(cells) == 10 and cells[0].isdecimal():
            words.append((number, cells[1].strip() or cells[1], cells[3], f"|{cells[9]}"))
        elif not _RANGE_OR_EMPTY_NODE.fullmatch(cells[0]):
            raise InputError(
                f"{path}, line {number}: not a CoNLL-U word, which is a number and nine more "
                "tab-separated columns. Correct the line, or read the file with --columns."
            )
        if len(words) > MAX_SENTENCE_TOKENS:
            raise too_long(f"{path}, line {words[0][0]}")


def _report_other_keys(text: str, path: Path, asked: str | None) -> None:
    others = sorted(set(_LANGUAGE_LIKE_KEY.findall(text)))
    problem = f"{path}: no word has {asked or LANG_KEY}= in its MISC column"
    remedy = f"; it has {some(others)}. Name the language's key with --lang-key."
    if asked:
        raise InputError(problem + (remedy if others else ". Correct --lang-key."))
    if others:
        warn(problem + remedy)
