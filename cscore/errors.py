"""The one error and the one warning that users' input can cause."""

import errno
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice


class InputError(ValueError):
    """Input that cannot be used. The message names the place, the cause and the remedy."""


class InputWarning(UserWarning):
    """Input that was used, but may not give what the user meant."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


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
    """For a command: a warning is one line, shown once. Bad input and a full device end it
    with a message and status 2."""
    shown: set[str] = set()

    def show(message: Warning | str, *_: object, **__: object) -> None:
        if str(message) not in shown:
            shown.add(str(message))
            print(f"warning: {message}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = show
        try:
            yield
        except InputError as error:
            print(f"error: {error}", file=sys.stderr)
            raise SystemExit(2) from None
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            _drop_unwritten_output()
            print(
                f"error: {error.filename or 'the output'} is incomplete ({error.strerror}). "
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
