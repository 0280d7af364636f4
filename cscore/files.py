"""Reading text and JSON, and writing outputs that appear whole or not at all."""

import io
import json
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from cscore.errors import InputError, visible

MAX_FILE_BYTES = 200_000_000
MAX_LINE_CHARACTERS = 2_000_000
STDIN = Path("-")
_PART = 65_536
_UNREADABLE = re.compile("[\0\udc80-\udcff]")
# What macOS and Windows leave in a folder that somebody has looked at.
DESKTOP_FILES = (".DS_Store", "._*", "Thumbs.db", "desktop.ini")
# As Python, safetensors and torch report a write that found no room.
_NO_ROOM = re.compile(
    "No space left|quota exceeded|File too large|file write failed|unexpected pos"
)


def workspace_root() -> Path:
    """The folder that holds the downloads and the cache. DVC runs a temporary experiment in a copy
    without ignored files. This is the original."""
    return Path(os.environ.get("DVC_ROOT") or Path.cwd())


def read_text(path: Path) -> str:
    """A UTF-8 file (or standard input, for `-`) without byte-order mark, lines ending in LF."""
    return decoded(read_bytes(path), str(path))


def read_bytes(path: Path) -> bytes:
    try:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if path == STDIN else None
        if (path.stat().st_size if data is None else len(data)) > MAX_FILE_BYTES:
            raise _too_large(path)
        return path.read_bytes() if data is None else data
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


def opened(path: Path) -> BinaryIO:
    """A file, or standard input for `-`."""
    try:
        return sys.stdin.buffer if path == STDIN else path.open("rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error


def text_lines(binary: BinaryIO, path: Path, limit: int) -> Iterator[str]:
    """The lines of UTF-8 text with their endings as written, each of at most `limit` characters."""
    with io.TextIOWrapper(binary, "utf-8-sig", "surrogateescape", newline="") as file:
        for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), start=1):
            if found := _UNREADABLE.search(line):
                cause = "holds a NUL byte" if found[0] == "\0" else "not UTF-8 text"
                raise InputError(f"{path}, line {number}: {cause}. Save it as UTF-8 text.")
            if len(line) > limit:
                raise InputError(
                    f"{path}, line {number}: longer than {limit:,} characters. "
                    "Write a sentence a line."
                )
            yield line


def whole_text(lines: Iterable[str], path: Path) -> str:
    text = io.StringIO(newline="")
    for line in lines:
        text.write(line)
        if text.tell() > MAX_FILE_BYTES:
            raise _too_large(path)
    return text.getvalue()


def _too_large(path: Path) -> InputError:
    return InputError(f"{path}: larger than {MAX_FILE_BYTES // 10**6} MB. Split the file.")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    # str.splitlines would also break at U+2028 and U+0085, which tweets contain.
    return enumerate(chain.from_iterable(_split_in_parts(text)), start=1)


def _split_in_parts(text: str) -> Iterator[list[str]]:
    """Split lazily, so that reading a large file's first lines does not split all of it."""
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


def contents(folder: Path) -> list[Path]:
    """A folder's files and folders in order, without those that a desktop puts there."""
    return sorted(path for path in folder.iterdir() if not any(map(path.match, DESKTOP_FILES)))


def check_replaceable(target: Path, inputs: Iterable[str | Path | None] = ()) -> None:
    """Refuse a target that is read-only, or that is or holds an input, under whatever name.
    A folder among the inputs stands for its files too, and `-` for standard input."""
    if not os.path.exists(target):  # noqa: PTH110 (Path.exists raises where it may not look)
        return
    if not (target.is_file() or target.is_dir()):
        raise InputError(f"{target}: is a device or a pipe, which cannot be replaced. Name a file.")
    lost = _inodes(target)
    if any(source and lost & _inodes(Path(source)) for source in inputs):
        kind = "folder" if target.is_dir() else "file"
        raise InputError(f"{target}: is the input {kind}, which would be lost. Name another.")
    # The mode counts for root too, whom the system would let write.
    if not (target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise InputError(f"{target}: is read-only. Make it writable, or name another place.")


def _inodes(path: Path) -> set[tuple[int, int]]:
    """The device and inode of a file, or of a folder and the files in it."""
    found = []
    with suppress(OSError):  # the reader reports a missing input
        if path == STDIN and sys.stdin:
            found.append(os.fstat(sys.stdin.fileno()))
        else:
            found.append(path.stat())
            found += (file.stat() for file in path.iterdir() if file.is_file())
    return {(status.st_dev, status.st_ino) for status in found}


@contextmanager
def locked(target: Path, refusal: str | None = None) -> Iterator[None]:
    """Keep other writers from the target. Wait for one that has it, or raise `refusal`."""
    from filelock import FileLock, Timeout

    path = target.resolve().parent / f".{target.resolve().name}.lock"
    lock = FileLock(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0 if refusal else 5)
    except Timeout:
        if refusal:
            raise InputError(refusal) from None
        print(f"Waiting for another process that writes {visible(str(target))}", file=sys.stderr)
        lock.acquire()
    except OSError as error:
        raise InputError(f"{target}: cannot write there ({error.strerror}).") from error
    try:
        yield
    finally:
        with suppress(OSError):  # filelock starts again if the file that it locked is gone
            path.unlink()
        lock.release()


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to build a file or folder at. If the block succeeds, it takes the target's place
    and permissions. Writers of one target take turns."""
    try:
        with locked(target):
            check_replaceable(target)
            yield from _draft_of(target.resolve())
    except Exception as error:
        if isinstance(error, InputError) or not _NO_ROOM.search(str(error)):
            raise
        raise InputError(
            f"{target}: the disk is full, so nothing was kept. Free some space."
        ) from error


def _draft_of(target: Path) -> Iterator[Path]:
    # Only its owner can enter a temporary folder.
    with tempfile.TemporaryDirectory(
        prefix=".partial-", dir=target.parent, ignore_cleanup_errors=True
    ) as scratch:
        draft, old = Path(scratch, f"new{target.suffix}"), Path(scratch, "old")
        if target.is_file():
            draft.touch(0o600)
        yield draft
        if target.is_dir() and not draft.is_dir():
            raise InputError(f"{target}: is a folder. Name a file.")
        _copy_permissions(target, draft)
        try:
            if target.is_dir():
                target.rename(old)
            draft.replace(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)


def _copy_permissions(old: Path, new: Path) -> None:
    if not old.exists() or new.is_symlink():
        return
    for path in new.iterdir() if new.is_dir() else ():
        _copy_permissions(old / path.name, path)
    with suppress(OSError, AttributeError):  # only root may give a file away, and not on Windows
        os.chown(new, -1, old.stat().st_gid)
        os.chown(new, old.stat().st_uid, -1)
    with suppress(PermissionError):  # some file systems have no modes
        shutil.copymode(old, new)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: Path, content: object) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, indent=1, allow_nan=False) + "\n")
