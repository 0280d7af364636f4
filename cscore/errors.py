"""The one error and the one warning that users' input can cause."""

import errno
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

# Control characters but for the line break, and those that reorder the rest of a line.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

# The extra of cscore's that brings each package which a plain install lacks.
EXTRAS = {
    **dict.fromkeys(("torch", "transformers", "tokenizers", "huggingface_hub"), "encoders"),
    **dict.fromkeys(("onnx", "onnxruntime"), "onnx"),
    **dict.fromkeys(("dvc", "streamlit"), "workbench"),
    "openai": "llm",
    "datasets": "hub",
    "ray": "ray",
}


def visible(text: str) -> str:
    """The text with each character that a terminal would obey spelt out, such as `\\x1b`."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


class InputError(ValueError):
    """Input that cannot be used. The message names the place, the cause and the remedy."""

    def __str__(self) -> str:
        return visible(super().__str__())


class InputWarning(UserWarning):
    """Input that was used, but may not give what the user meant."""


def warn(message: str) -> None:
    warnings.warn(visible(message), InputWarning, stacklevel=2)


def some(values: Iterable[str], limit: int = 5) -> str:
    """The first few values, quoted, for a message."""
    shown = list(islice(values, limit + 1))
    listed = ", ".join(repr(value[:40]) for value in shown[:limit])
    return listed + (", ..." if len(shown) > limit else "")


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """The block's input warnings go into the list, when it ends, and are not shown."""
    messages: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
        yield messages
    messages += (str(w.message) for w in caught if issubclass(w.category, InputWarning))


@contextmanager
def plain_messages() -> Iterator[None]:
    """For a command: a warning is one line, shown once. Bad input, a missing extra and a full
    device end it with a message and status 2."""
    shown: set[str] = set()

    def show(message: Warning | str, *_: object, **__: object) -> None:
        if str(message) not in shown:
            shown.add(str(message))
            print(f"warning: {visible(str(message))}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = show
        try:
            yield
        except InputError as error:
            print(f"error: {error}", file=sys.stderr)
            raise SystemExit(2) from None
        except ModuleNotFoundError as error:
            if (package := str(error.name).partition(".")[0]) not in EXTRAS:
                raise
            print(
                f"error: this needs {package}, which is not installed. In cscore's folder, run: "
                f"pip install '.[{EXTRAS[package]}]'",
                file=sys.stderr,
            )
            raise SystemExit(2) from None
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            _drop_unwritten_output()
            name = visible(str(error.filename or "the output"))
            print(
                f"error: {name} is incomplete ({error.strerror}). "
                "Free some space, or write elsewhere.",
                file=sys.stderr,
            )
            raise SystemExit(2) from None


def _drop_unwritten_output() -> None:
    """Python would try to write it again on exit, and report that with a status of its own."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()
