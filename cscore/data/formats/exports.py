"""What other programs export: read as a table, or refused by name."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from cscore.data.formats.table import Row
from cscore.errors import InputError
from cscore.files import MAX_FILE_BYTES
from cscore.text.chats import chat_messages

_AS_TEXT = "Save its text as CSV with a column `text`, or as a sentence a line."
# How each starts. Bytes that are not UTF-8 are U+FFFD here.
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
        raise InputError(f"{path}: is no valid CHAT transcript ({error}).") from error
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
