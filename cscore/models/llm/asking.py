"""Asking about many items: when to ask again, when to go on, and when to stop the run."""

from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event
from typing import Any

from cscore.data.records import Pair, Sentence
from cscore.errors import InputError
from cscore.models.llm import prompts
from cscore.models.llm.replies import CUT_OFF_REMEDY, Reply, keep_reply
from cscore.models.llm.server import Request, Server
from cscore.models.llm.settings import LlmSettings
from cscore.progress import bar
from cscore.tasks.task import Task

# A fault is taken to be the model's habit once this many replies have it, and they are the most.
_ENOUGH_REPLIES = 8


@dataclass
class Asker:
    """`replies` starts with the cached replies, by their files, and gets the new ones."""

    settings: LlmSettings
    task: Task
    labels: list[str]
    request: Callable[[Any], Request]
    replies: dict[Path, Reply]
    _counts: Counter[str] = field(default_factory=Counter)

    def ask_each(self, items: Mapping[Path, Any]) -> None:
        """Ask a few at a time, and cache each reply at once. After an error, the requests under way
        are finished and no other starts."""
        stopped = Event()

        def ask(path: Path) -> None:
            try:
                if not stopped.is_set():
                    self._keep(path, self._checked_reply(server, items[path]))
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

    def _keep(self, path: Path, reply: Reply) -> None:
        self.replies[path] = reply
        keep_reply(path, reply)
        self._counts["cut_off"] += reply.fault == "cut_off"
        if _is_habit(self._counts["cut_off"], len(self.replies)):
            raise InputError(
                f"{self._counts['cut_off']} of {len(self.replies)} replies from "
                f"{self.settings.name} were cut off. {CUT_OFF_REMEDY}"
            )

    def _checked_reply(self, server: Server, item: Any) -> Reply:
        """A failure or a refusal is put down to the item only if a harmless one gets through."""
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
