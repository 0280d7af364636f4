"""Reading text and JSON, and writing outputs that appear whole or not at all."""

import io
import json
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from cscore.errors import InputError

MAX_FILE_BYTES = 200_000_000
MAX_LINE_CHARACTERS = 2_000_000
STDIN = Path("-")
_PART = 65_536
_UNREADABLE = re.compile("[\0\udc80-\udcff]")
# As Python, safetensors and torch report a write that found no room.
_NO_ROOM = re.compile(
    "No space left|quota exceeded|File too large|file write failed|unexpected pos"
)


def read_text(path: Path) -> str:
    """A UTF-8 file (or standard input, for `-`) without byte-order mark, lines ending in LF."""
    try:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if path == STDIN else None
        if (path.stat().st_size if data is None else len(data)) > MAX_FILE_BYTES:
            raise _too_large(path)
        return decoded(path.read_bytes() if data is None else data, str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error


def decoded(data: bytes, name: str) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}, line {line}: not UTF-8 text. Save it as UTF-8.") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{name}, line {line}: holds a NUL byte. Save it as UTF-8 text.")
    return clean_text(text)


def clean_text(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def streamed_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The numbered lines that `read_text` would give, from a file of any size."""
    try:
        binary = sys.stdin.buffer if path == STDIN else path.open("rb")
        with io.TextIOWrapper(binary, "utf-8-sig", "surrogateescape") as file:
            lines = iter(partial(file.readline, MAX_LINE_CHARACTERS + 1), "")
            for number, line in enumerate(lines, start=1):
                if found := _UNREADABLE.search(line):
                    cause = "holds a NUL byte" if found[0] == "\0" else "not UTF-8 text"
                    raise InputError(f"{path}, line {number}: {cause}. Save it as UTF-8 text.")
                if len(line) > MAX_LINE_CHARACTERS:
                    raise InputError(
                        f"{path}, line {number}: longer than {MAX_LINE_CHARACTERS:,} characters. "
                        "Write a sentence a line."
                    )
                yield number, line.removesuffix("\n")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error


def whole_text(lines: Iterable[tuple[int, str]], path: Path) -> str:
    text = io.StringIO()
    for _, line in lines:
        text.write(f"{line}\n")
        if text.tell() > MAX_FILE_BYTES:
            raise _too_large(path)
    return text.getvalue()


def _too_large(path: Path) -> InputError:
    return InputError(f"{path}: larger than {MAX_FILE_BYTES // 10**6} MB. Split the file.")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    # str.splitlines would also break at U+2028 and U+0085, which tweets contain.
    return enumerate(chain.from_iterable(_split_in_parts(text)), start=1)


def _split_in_parts(text: str) -> Iterator[list[str]]:
    """So that a look at a large file's first lines does not split all of it."""
    start = 0
    while (end := text.find("\n", start + _PART)) >= 0:
        yield text[start:end].split("\n")
        start = end + 1
    yield text[start:].split("\n")


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), str(path))


def parse_json(text: str, name: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: not valid JSON ({error.msg}). Restore or rebuild it."
        ) from error


def read_yaml(path: Path) -> Any:
    return parse_yaml(read_text(path), str(path))


def parse_yaml(text: str, name: str) -> Any:
    """YAML 1.2, as DVC reads it."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        return YAML(typ="safe").load(text)
    except (YAMLError, ValueError) as error:
        raise InputError(f"{name}: not valid YAML. {error}") from error


def read_versioned(path: Path, newest: int) -> dict[str, Any]:
    return versioned(read_json(path), str(path), newest)


def versioned(content: Any, name: str, newest: int) -> dict[str, Any]:
    """A JSON object whose `format` this release can read."""
    version = content.get("format") if isinstance(content, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{name}: has no format number, so cscore did not write it.")
    if version > newest:
        raise InputError(f"{name}: format {version} is newer than {newest}. Upgrade cscore.")
    return dict(content)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to build a file or folder at. It takes the target's place if the block succeeds."""
    target = target.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".partial-", dir=target.parent))
    except OSError as error:
        raise InputError(f"{target}: cannot write there ({error.strerror}).") from error
    try:
        draft = scratch / f"new{target.suffix}"
        yield draft
        if target.is_dir():
            if not draft.is_dir():
                raise InputError(f"{target}: is a folder. Name a file.")
            target.rename(scratch / "old")
        draft.replace(target)
    except Exception as error:
        if isinstance(error, InputError) or not _NO_ROOM.search(str(error)):
            raise
        raise InputError(
            f"{target}: the disk is full, so nothing was kept. Free some space."
        ) from error
    finally:
        shutil.rmtree(scratch)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: Path, content: object) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, indent=1, allow_nan=False) + "\n")
