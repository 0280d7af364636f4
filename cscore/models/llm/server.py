"""The chat endpoint that the environment names. No message shows its address or key."""

import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event
from typing import Any, TypeVar

import openai

from cscore.errors import InputError
from cscore.models.llm.settings import LlmSettings
from cscore.progress import bar

T = TypeVar("T")
ADDRESS, KEY = "OPENAI_BASE_URL", "OPENAI_API_KEY"
_FILTERED = ("content_filter", "content_policy_violation", "invalid_prompt")
_FAULTS = {"length": "cut_off", "content_filter": "refused"}


@dataclass(frozen=True)
class Reply:
    """`fault` is the key that counts a reply that was cut off or refused."""

    text: str
    fault: str | None
    counts: dict[str, int]


def ask_each(
    settings: LlmSettings,
    items: Sequence[T],
    request: Callable[[T], dict[str, Any]],
    keep: Callable[[T, Reply], None],
) -> None:
    """Make each item's request, a few at a time, and keep its reply at once. After a failure,
    those under way are finished and no other starts."""
    failed = Event()

    def one(item: T) -> None:
        try:
            if not failed.is_set():
                keep(item, _ask(client, request(item)))
        except Exception:
            failed.set()
            raise

    with (
        _client(settings) as client,
        ThreadPoolExecutor(settings.concurrency) as pool,
        bar("requests", len(items)) as progress,
    ):
        for _ in pool.map(one, items):
            progress.update()


def _client(settings: LlmSettings) -> openai.OpenAI:
    """It waits as Retry-After says, and tries again after 429, 5xx and a time-out."""
    address, key = (os.environ.get(name, "").strip() for name in (ADDRESS, KEY))
    if not re.fullmatch(r"https?://(\S+@)?([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/\S*)?", address):
        raise InputError(
            f"Set {ADDRESS} to the server's address, such as http://127.0.0.1:8080/v1."
        )
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{KEY} holds a character that no key has. Set it again.")
    options: Any = {"timeout": settings.timeout, "max_retries": settings.retries}
    # A local server needs no key, but the client does.
    return openai.OpenAI(base_url=address, api_key=key or "none", **options)


def _ask(client: openai.OpenAI, request: dict[str, Any]) -> Reply:
    """A server that rejects the request's schema is asked again without it."""
    try:
        return _reply(client.chat.completions.create(**request), "response_format" in request)
    except openai.APIError as error:
        if error.code in _FILTERED:
            return Reply("", "refused", {})
        rejected = isinstance(error, openai.BadRequestError | openai.UnprocessableEntityError)
        problem = _problem(error)
    except (AttributeError, LookupError, TypeError, ValueError):
        rejected, problem = False, "gave an answer that is no chat completion. Check the address."
    if rejected and "response_format" in request:
        return _ask(client, {key: own for key, own in request.items() if key != "response_format"})
    raise InputError(f"The server at {ADDRESS} {problem} Replies so far are cached.")


def _reply(completion: Any, structured: bool) -> Reply:
    choice, usage = completion.choices[0], completion.usage
    fault = "refused" if choice.message.refusal else _FAULTS.get(choice.finish_reason)
    counts = {
        key: int(getattr(usage, key, 0) or 0) for key in ("prompt_tokens", "completion_tokens")
    }
    return Reply(str(choice.message.content or ""), fault, counts | {"no_schema": 1 - structured})


def _problem(error: openai.APIError) -> str:
    if isinstance(error, openai.APITimeoutError):
        return "did not answer in time. Raise `timeout`, or lower `concurrency`."
    if not isinstance(error, openai.APIStatusError):
        return "cannot be reached. Start it, or check the address."
    if error.status_code in (401, 403):  # such an answer may quote a part of the key
        return f"refused the key ({error.status_code}). Check {KEY}."
    said = str(
        error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
    )
    if key := os.environ.get(KEY, "").strip():
        said = said.replace(key, KEY)
    busy = error.status_code == 429 or error.status_code >= 500
    remedy = "Try later, or lower `concurrency`." if busy else "Check the model's settings."
    return f"answered {error.status_code}: {said[:300]!r}. {remedy}"
