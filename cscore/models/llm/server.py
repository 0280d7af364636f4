"""Ask the chat endpoint that the environment names, and decide when to retry and when to stop.

No message shows the endpoint's address or key.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any

import openai

from cscore.data.records import Pair, Sentence
from cscore.errors import InputError
from cscore.models.llm import CUT_OFF_REMEDY, ChatRequest, LlmSettings, Reply, ReplyCache, prompts
from cscore.progress import bar
from cscore.tasks.task import Task

ADDRESS, KEY = "OPENAI_BASE_URL", "OPENAI_API_KEY"
_FILTERED = ("content_filter", "content_policy_violation", "invalid_prompt")
# Statuses that one text can cause, such as by its length. Any other stops the run.
_REJECTED = (400, 422)
_FAILED = (*_REJECTED, 403, 413, 500)
# Values of finish_reason, as servers spell them.
_FINISHED = ("stop", "eos", "eos_token", "end_turn", "stop_sequence")
_CUT_OFF = ("length", "model_length", "repetition")
_ABORTED = ("abort", "error")
# A fault is taken to be the model's habit once this many replies have it, and they are the most.
_ENOUGH_REPLIES = 8


class Server:
    """An OpenAI-compatible server. Reasoning models at OpenAI refuse `temperature` and
    `max_tokens`. Ollama needs both, and ignores `max_completion_tokens`. So both are sent until the
    server has refused them."""

    def __init__(self, settings: LlmSettings) -> None:
        self._client = _client(settings)
        self._unsupported: frozenset[str] = frozenset()

    def close(self) -> None:
        self._client.close()

    def ask(self, request: ChatRequest, keys: Sequence[str], labels: Sequence[str]) -> Reply:
        """The reply, with one of `labels` for each key. A server that rejects the request's
        `response_format` is asked again without it."""
        try:
            completion, left_out = self._completion(request, self._unsupported)
            reply = _reply(completion, keys, labels)
        except openai.APIError as error:
            if error.code in _FILTERED:
                return Reply(fault="refused")
            status, problem = getattr(error, "status_code", None), _problem(error)
        except (AttributeError, LookupError, TypeError, ValueError):
            return _failure("gave an answer that is no chat completion. Check the address.")
        else:
            unsent = {
                "no_schema": int("response_format" not in request),
                "no_temperature": int("temperature" in left_out),
            }
            return replace(reply, counts=reply.counts | unsent)
        if status in _REJECTED and "response_format" in request:
            return self.ask(_without(request, "response_format"), keys, labels)
        if status in _FAILED:
            return _failure(problem)
        raise InputError(f"The server at {ADDRESS} {problem} Replies so far are cached.")

    def _completion(
        self, request: ChatRequest, left_out: frozenset[str]
    ) -> tuple[Any, frozenset[str]]:
        """The completion, and the parameters that had to be left out to get it."""
        sent = _without(request, *left_out)
        if "max_tokens" in left_out:
            sent["max_completion_tokens"] = request["max_tokens"]
        try:
            completion = self._client.chat.completions.create(**sent)
        except openai.BadRequestError as error:
            if refused := _unsupported_in(_said(error)) - left_out:
                return self._completion(request, left_out | refused)
            raise
        self._unsupported |= left_out
        return completion, left_out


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


def _reply(completion: Any, keys: Sequence[str], labels: Sequence[str]) -> Reply:
    choice, usage = completion.choices[0], completion.usage
    counts = {
        key: int(getattr(usage, key, 0) or 0) for key in ("prompt_tokens", "completion_tokens")
    }
    # Gemini gives the filter's reason after a colon, and then no message.
    reason = str(choice.finish_reason).partition(":")[0].lower()
    if reason in _FILTERED or getattr(choice.message, "refusal", None):
        return Reply(fault="refused", counts=counts)
    if reason in _CUT_OFF:
        return Reply(fault="cut_off", counts=counts)
    text = str(getattr(choice.message, "content", None) or "").strip()
    if text and reason not in _ABORTED:
        try:
            return Reply(prompts.labels_in(text, keys, labels), counts=counts)
        except prompts.Unusable as error:
            if reason in _FINISHED:
                return Reply(fault=str(error), counts=counts)
    return _failure(f"gave an empty or unfinished reply (finish_reason {reason[:40]}). Try again.")


def _failure(problem: str) -> Reply:
    return Reply(fault="failed", problem=f"The server at {ADDRESS} {problem}")


def _without(request: ChatRequest, *names: str) -> ChatRequest:
    return {name: value for name, value in request.items() if name not in names}


def _unsupported_in(message: str) -> set[str]:
    """The parameters that an error's message refuses, and does not merely quote."""
    refuses = re.search("support|deprecated|only", message, re.IGNORECASE)
    return {name for name in ("temperature", "max_tokens") if refuses and name in message}


def _said(error: openai.APIError) -> str:
    body = error.body
    said = str(body.get("message", body) if isinstance(body, dict) else body)
    key = os.environ.get(KEY, "").strip()
    return (said.replace(key, KEY) if key else said)[:300]


def _problem(error: openai.APIError) -> str:
    if isinstance(error, openai.APITimeoutError):
        return "did not answer in time. Raise `timeout`, or lower `concurrency`."
    if not isinstance(error, openai.APIStatusError):
        return "cannot be reached. Start it, or check the address."
    if error.status_code == 401:  # this answer and the next may quote a part of the key
        return f"refused the key (401). Check {KEY}."
    if error.status_code == 403:
        return f"forbade the request (403). If it forbids all, check {KEY}."
    busy = error.status_code == 429 or error.status_code >= 500
    remedy = "Try later, or lower `concurrency`." if busy else "Check the model's settings."
    return f"answered {error.status_code}: {_said(error)!r}. {remedy}"


@dataclass
class Asker:
    """Asks about many items. `replies` starts with the cached replies, and gets the new ones."""

    settings: LlmSettings
    task: Task
    labels: list[str]
    request: Callable[[Any], ChatRequest]
    replies: dict[str, Reply]
    _counts: Counter[str] = field(default_factory=Counter)

    def ask_each(self, items: Mapping[str, Any]) -> None:
        """Ask a few at a time, and cache each reply at once. After an error, the requests under way
        are finished and no other starts."""
        stopped, cache = Event(), ReplyCache()

        def ask(name: str) -> None:
            try:
                if not stopped.is_set():
                    reply = self._checked_reply(server, items[name])
                    cache.put(self.request(items[name]), reply)
                    self._record(name, reply)
            except Exception:
                stopped.set()
                raise

        with (
            closing(Server(self.settings)) as server,
            ThreadPoolExecutor(self.settings.concurrency) as pool,
            bar("requests", len(items)) as progress,
        ):
            for _ in pool.map(ask, items):
                progress.update()

    def _record(self, name: str, reply: Reply) -> None:
        self.replies[name] = reply
        self._counts["cut_off"] += reply.fault == "cut_off"
        if _is_habit(self._counts["cut_off"], len(self.replies)):
            raise InputError(
                f"{self._counts['cut_off']} of {len(self.replies)} replies from "
                f"{self.settings.name} were cut off. {CUT_OFF_REMEDY}"
            )

    def _checked_reply(self, server: Server, item: Any) -> Reply:
        """Blame the item for a failure or a refusal only if a harmless item gets through."""
        reply = self._reply(server, item)
        if reply.fault not in ("failed", "refused"):
            return reply
        harmless = Pair("", "Hi", "Hi") if isinstance(item, Pair) else Sentence("", ("Hi",))
        control = self._reply(server, harmless)
        if control.fault == "failed":
            raise InputError(f"{control.problem} Replies so far are cached.")
        if control.fault == reply.fault == "refused":
            raise InputError(
                f"{self.settings.name} refuses even a harmless text, so the cause is in the prompt "
                "or its examples. Change `prompt`, `examples` or the seed."
            )
        # The server may have recovered just before the control.
        return self._reply(server, item) if reply.fault == "failed" else reply

    def _reply(self, server: Server, item: Any) -> Reply:
        """A sentence's schema names its words. Hosted services compile each new schema, and put it
        before the prompt, which they then cannot cache. So plain JSON is tried first."""
        request, keys = self.request(item), prompts.keys(self.task, item)
        needs_schema = _is_habit(self._counts["unusable_json"], self._counts["json"])
        if not self.settings.structured or self.task.layer == "label" or needs_schema:
            return server.ask(request, keys, self.labels)
        any_json = request | {"response_format": {"type": "json_object"}}
        first = server.ask(any_json, keys, self.labels)
        self._counts["json"] += 1
        if first.fault in (None, "refused"):
            return first
        self._counts["unusable_json"] += 1
        second = server.ask(request, keys, self.labels)
        counts = Counter(second.counts)
        counts.update({key: n for key, n in first.counts.items() if key.endswith("_tokens")})
        return replace(second, counts={**counts, "asked_again": 1})


def _is_habit(faulty: int, total: int) -> bool:
    return faulty >= _ENOUGH_REPLIES and 2 * faulty > total
