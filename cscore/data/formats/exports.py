"""What other programs export: JSON, annotated spans, chats and CHAT transcripts.

A format that cscore cannot read is refused by name.
"""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from cscore.data.formats.table import Row, Table
from cscore.errors import InputError
from cscore.files import MAX_FILE_BYTES, whole_text
from cscore.text.chats import chat_messages
from cscore.text.tokenizer import token_spans

_AS_TEXT = "Save its text as CSV with a column `text`, or as a sentence a line."
# How each unreadable format starts. Bytes that are not UTF-8 are U+FFFD here.
_UNREAD = {
    r".PNG\r|�{3,4}\0.(?:JFIF|Exif)|GIF8[79]a|RIFF.{2,4}WEBP|\0\0\0.ftyphei": "a picture",
    r"RIFF.{2,4}(?:WAVE|AVI )|OggS\0|ID3[\2-\4]|fLaC\0|\0\0\0.ftyp": "sound or video",
    r"%PDF-": "a PDF",
    r"PAR1\x15": "a Parquet file, whose name must end in .parquet",
    r"\x1f�\x08|BZh\d1AY|7z�|Rar!\x1a|�7zXZ": "a packed file, which must be unpacked first",
    r"PK\x03\x04|��\x11|\{\\rtf": "a document, or a workbook under another ending",
    r"WEBVTT|\[Script Info\]|\s*\d+\s+\d\d:\d\d:\d\d[,.]\d+ +--> ": "a file of subtitles",
    r'\s*\{\s*"(?:about":.*Telegram|name":.{0,300}"type":.{0,300}"messages":)': "a Telegram export",
    r'\s*\{\s*"participants":\s*\[.*"timestamp_ms"': "a Messenger or Instagram export",
    r"(?i:\s*<(?:!doctype html|html|\?xml)\b)": "HTML or XML, such as a web page or an ELAN file",
    r'File type = "ooTextFile': "a Praat TextGrid",
}
_SPREAD = re.compile(r'\s*(\[\s*(\{\s*"|\[\s*"|\]\s*\Z)|\{ *\n\s*")')
_CUT_TWEET = {"truncated", "extended_tweet", "note_tweet", "retweeted_status"}


def refuse_unread(start: bytes, path: Path) -> None:
    text = start.decode("utf-8-sig", "replace")
    for pattern, name in _UNREAD.items():
        if re.match(pattern, text, re.DOTALL):
            raise InputError(f"{path}: is {name}. {_AS_TEXT}")


def zipped_chat(content: bytes, path: Path) -> bytes:
    """The messages in a WhatsApp export, which comes zipped with its pictures."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                if name.endswith(".txt") and archive.getinfo(name).file_size <= MAX_FILE_BYTES:
                    text = archive.read(name)
                    if chat_messages(text[:40_000].decode("utf-8-sig", "replace")):
                        return text
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError(f"{path}: cannot be unpacked ({error}). Export it again.") from error
    raise InputError(f"{path}: holds no WhatsApp chat. Unpack it, and name the file to read.")


def chat_rows(text: str) -> Iterator[Row]:
    for message in chat_messages(text) or ():
        values = {"speaker": message.speaker, "text": message.text, "time": message.time}
        yield message.line, {"id": str(message.line)} | values


def is_transcript(head: str) -> bool:
    return re.match(r"(?:@.*\n)*@Begin\s*\n", head) is not None


def transcript_rows(text: str, path: Path) -> Iterator[Row]:
    """The utterances of a CHAT transcript. A word is in the first of `@Languages`, unless its
    utterance starts like `[- eng]` or it ends in `@s:eng`. A bare `@s` means the other language."""
    from pylangacq import CHAT

    # pylangacq drops a word's `@s`, and keeps this sign.
    marked = re.sub(r"@s\b:?([\w&+]*)", lambda found: f"§{found[1].replace('&', '+')}", text)
    try:
        transcript = CHAT.from_strs([marked], strict=False)
    except ValueError as error:
        raise InputError(f"{path}: is not valid CHAT ({error}). Export it again.") from error
    codes = transcript.languages()
    for number, utterance in enumerate(transcript.utterances(), start=1):
        if not utterance.tokens:
            continue
        speaker = str(utterance.participant)
        precode = re.match(r"\[- (\w+)\]", (utterance.tiers or {})[speaker])
        main = precode[1] if precode else next(iter(codes), "")
        other = next((code for code in codes if code != main), "")
        tokens, languages = [], []
        for word, sign, code in (token.word.partition("§") for token in utterance.tokens):
            tokens.append(word)
            spoken = main if any(map(str.isalpha, word)) else ""
            languages.append(code or other if sign else spoken)
        yield number, {"speaker": speaker, "tokens": tokens, "lang": languages}


def is_json(head: str, suffix: str) -> bool:
    is_named = suffix in (".jsonl", ".ndjson", ".json")
    return is_named or head.lstrip().startswith('{"') or bool(_SPREAD.match(head))


def json_table(head: str, lines: Iterable[str], path: Path) -> Table:
    """Read JSON Lines, a JSON array, or one object that is spread over several lines."""
    if _SPREAD.match(head):
        at, items = f"{path}, item", _parsed(whole_text(lines, path), path, 1)
        numbered: Iterable[Any] = enumerate(items if isinstance(items, list) else [items], start=1)
    else:
        at = f"{path}, line"
        numbered = ((n, _parsed(x.rstrip(), path, n)) for n, x in enumerate(lines, 1) if x.strip())
    table = Table.of_objects(((n, _object(item, f"{at} {n}")) for n, item in numbered), at)
    if "text" in table.names and _CUT_TWEET & {*table.names}:
        return Table.of_objects(
            ((n, {"full_text": _full_text(row)} | row) for n, row in table.rows()), at
        )
    return table


def _full_text(tweet: dict[str, Any]) -> Any:
    """A tweet's whole text, which Twitter keeps apart from a shortened `text`."""
    match tweet:
        case {"retweeted_status": dict(original)}:
            return _full_text(original)
        case {"extended_tweet": {"full_text": text}} | {"note_tweet": {"text": text}}:
            return text
    return tweet.get("full_text", tweet.get("text"))


def _parsed(text: str, path: Path, line: int) -> Any:
    try:
        value = json.loads(text)
        if "\\ud" in text.lower():
            json.dumps(value, ensure_ascii=False).encode()
        return value
    except UnicodeEncodeError as error:
        problem = "holds half of an escaped emoji. Remove or complete it."
        raise InputError(f"{path}, line {line}: {problem}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path}, line {line + getattr(error, 'lineno', 1) - 1}: not valid JSON "
            f"({getattr(error, 'msg', 'too large or deep a value')}). Write one object a line."
        ) from error


def _object(item: Any, place: str) -> dict[str, Any]:
    match item:
        case [str(text), dict(annotations)]:  # spaCy's training data
            return {"text": text} | annotations
        case {"data": dict(data), "annotations": list(annotations)}:  # Label Studio
            return dict(item) | data | _studio_labels(annotations, place)
        case dict():
            return item
    raise InputError(f"{place}: not a JSON object. Write one object a line.")


def _studio_labels(annotations: list[Any], place: str) -> dict[str, Any]:
    """The spans and the choice on which a task's annotations agree."""
    try:
        kept = (a["result"] for a in annotations if not a.get("was_cancelled"))
        values, *others = [[part.get("value", {}) for part in result] for result in kept] or [[]]
        differ = any(sorted(map(str, other)) != sorted(map(str, values)) for other in others)
        spans = {"spans": [value for value in values if "labels" in value]}
        choices = [choice for value in values for choice in value.get("choices", ())]
    except (AttributeError, KeyError, TypeError):
        return {}
    if differ:
        raise InputError(f"{place}: has several annotations that differ. Export one for each text.")
    return spans | {"label": choices} if choices else spans


def as_span(item: Any) -> tuple[int, int, str] | None:
    """The start, end and label of a span from doccano, Label Studio, spaCy or Prodigy."""
    match item:
        case (
            [int(start), int(end), str(label)]
            | {"start": int(start), "end": int(end), "label": str(label)}
            | {"start": int(start), "end": int(end), "labels": [str(label)]}
            | {"start_offset": int(start), "end_offset": int(end), "label": str(label)}
        ):
            return start, end, label
    return None


def labelled_tokens(
    text: str, items: list[Any], entities: bool
) -> tuple[tuple[str, ...], tuple[tuple[int, int], ...], list[str]]:
    """The tokens, offsets and labels of a text. A span that ends within a word splits it."""
    spans = []
    for item in items:
        span = as_span(item)
        quoted = item.get("text") if isinstance(item, dict) else None
        if not span or (quoted and text[span[0] : span[1]].split() != str(quoted).split()):
            raise InputError(
                f"{str(item)[:80]} is no span of the text. Give its start and end in characters."
            )
        spans.append(span)
    parts, done = [], 0
    for start, end, label in sorted(set(spans)):
        if not done <= start < end <= len(text):
            raise InputError(
                f"the span {start} to {end} overlaps another, or is not within the text. "
                "Give each word at most one label."
            )
        parts += [(done, start, ""), (start, end, label)]
        done = end
    tokens, offsets, labels = list[str](), list[tuple[int, int]](), list[str]()
    for start, end, label in [*parts, (done, len(text), "")]:
        words, places = token_spans(text[start:end])
        tokens += words
        offsets += ((start + a, start + b) for a, b in places)
        labels += (
            f"{'I' if i else 'B'}-{label}" if label and entities else label
            for i in range(len(words))
        )
    return tuple(tokens), tuple(offsets), labels
