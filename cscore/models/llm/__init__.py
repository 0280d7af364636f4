"""`llm`: a language model behind an OpenAI-style chat endpoint, prompted with a few examples."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from cscore.cache import MapCache, cache_folder
from cscore.data.records import NO_ANSWER, Pair, Sentence
from cscore.errors import some, warn
from cscore.files import read_json, write_json
from cscore.fingerprints import digest
from cscore.models.kind import Answers, Kind, ModelSettings, Training
from cscore.models.llm import prompts
from cscore.models.tagger import SentenceModel, Words
from cscore.progress import say
from cscore.tasks.entailment import check_pairs
from cscore.tasks.table import TASKS

ChatRequest = dict[str, Any]
CUT_OFF_REMEDY = (
    "If the model thinks before it answers, set `reasoning_effort` to none, or to low to leave it "
    "room to think. Otherwise raise `max_tokens`, or the server's context size."
)
_FILE = "prompt.json"
# The part of the default `max_tokens` that is for reasoning, where `reasoning_effort` asks for any.
_REASONING_TOKENS = 8192


class LlmSettings(ModelSettings):
    """docs/other-systems.md describes each setting. None is an address or a key. Training fills
    in an empty `prompt`."""

    kind: Literal["llm"] = "llm"
    name: str = Field(min_length=1)
    prompt: str = ""
    examples: int = Field(default=8, ge=0, le=1000)
    structured: bool = True
    temperature: float = Field(default=0, ge=0, le=2)
    reasoning_effort: str | None = None
    max_tokens: int | None = Field(default=None, ge=1)
    concurrency: int = Field(default=4, ge=1, le=256)
    timeout: float = Field(default=120, gt=0)
    retries: int = Field(default=5, ge=0, le=100)


@dataclass(frozen=True)
class Reply:
    """A reply has `labels`, or else a `fault`: the key that counts it in the result. The fault
    `failed` is the server's, and comes with a `problem` to tell the user."""

    labels: list[str] | None = None
    fault: str | None = None
    counts: dict[str, int] = field(default_factory=dict)
    problem: str = ""


class ReplyCache:
    """Replies by their requests. It holds labels and counts, and nothing that was said."""

    def __init__(self) -> None:
        # A request holds all that shapes its reply. With no code in the key, paid replies outlive
        # an upgrade.
        self._cache = MapCache[dict[str, Any]]("llm/replies", key=())

    def get(self, requests: Sequence[ChatRequest]) -> list[Reply | None]:
        rows = zip(requests, self._cache.get(requests), strict=True)
        return [Reply(**fields) if fields else _reply_file(request) for request, fields in rows]

    def put(self, request: ChatRequest, reply: Reply) -> None:
        """A reply that failed or was cut off is not kept, since it may work another time."""
        if reply.fault not in ("failed", "cut_off"):
            self._cache.put([request], [vars(reply)])


def _reply_file(request: ChatRequest) -> Reply | None:
    """Earlier releases cached a file for each reply. One with neither labels nor `finished` may
    stand for a failure, and does not count."""
    path = cache_folder() / "llm" / f"{digest(request)}.json"
    content = read_json(path) if path.exists() else {}
    if content.get("labels") or content.get("finished"):
        return Reply(content["labels"], content["fault"], content["counts"])
    return None


@dataclass(frozen=True)
class Llm(SentenceModel[LlmSettings]):
    """A language model behind an API. `messages` go before each item: the instruction, and the
    examples with their replies."""

    labels: list[str]
    messages: list[dict[str, str]]
    seed: int

    def answer(self, items: Sequence[Any]) -> Answers:
        task = TASKS[self.task]
        check_pairs([item for item in items if isinstance(item, Pair)])
        digests = [digest(self._request(item)) if task.words(item) else None for item in items]
        replies = self._replies({d: item for d, item in zip(digests, items, strict=True) if d})
        counts, predictions = Counter(requests=len(replies)), []
        for reply in replies.values():
            counts.update(reply.counts)
        unanswered: dict[str, list[str]] = {}
        for number, (name, item) in enumerate(zip(digests, items, strict=True), start=1):
            reply = replies[name] if name else Reply()
            if reply.fault:
                counts[reply.fault] += 1
                unanswered.setdefault(reply.fault, []).append(item.id or str(number))
            labels = reply.labels or [NO_ANSWER] * len(prompts.keys(task, item))
            predictions.append(task.answered(item, labels))
        if unanswered:
            self._warn_of(unanswered, len(items), [reply.problem for reply in replies.values()])
        if counts["no_temperature"]:
            warn(
                f"{self.settings.name} refuses temperature {self.settings.temperature:g}, so it "
                "ran at the server's default. The result counts that as no_temperature."
            )
        return predictions, +counts

    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        """A language model gives no confidence."""
        return self.answer(sentences)[0]

    def tag(self, sentences: Words, languages: object = None) -> list[list[str]]:
        tagged = self.predict([Sentence("", tuple(words)) for words in sentences])
        return [list(TASKS[self.task].labels(sentence)) for sentence in tagged]

    def write(self, folder: Path) -> None:
        write_json(
            folder / _FILE, {"labels": self.labels, "messages": self.messages, "seed": self.seed}
        )

    def _request(self, item: Any) -> ChatRequest:
        task, settings = TASKS[self.task], self.settings
        keys, asked = prompts.keys(task, item), prompts.question(task, item)
        request: ChatRequest = {
            "model": settings.name,
            "messages": [*self.messages, {"role": "user", "content": asked}],
        }
        if settings.structured:
            form = {"name": "labels", "strict": True, "schema": prompts.schema(keys, self.labels)}
            request["response_format"] = {"type": "json_schema", "json_schema": form}
        if settings.temperature:
            request["seed"] = self.seed
        # No token is shorter than a byte, so the longest right reply fits.
        room = len(json.dumps(dict.fromkeys(keys, max(self.labels, key=len)))) + 100
        if settings.reasoning_effort:
            request["reasoning_effort"] = settings.reasoning_effort
            room += 0 if settings.reasoning_effort == "none" else _REASONING_TOKENS
        most_tokens = settings.max_tokens or room
        return request | {"temperature": settings.temperature, "max_tokens": most_tokens}

    def _replies(self, items: dict[str, Any]) -> dict[str, Reply]:
        """Each item's reply, from the cache or else from the server. The keys are the digests of
        the items' requests, so that equal items are asked about once."""
        cached = ReplyCache().get([*map(self._request, items.values())])
        replies = {name: reply for name, reply in zip(items, cached, strict=True) if reply}
        if new := {name: item for name, item in items.items() if name not in replies}:
            from cscore.models.llm.server import Asker

            say(f"{self.settings.name}: {len(new):,} request(s) to make, {len(replies):,} cached")
            asker = Asker(self.settings, TASKS[self.task], self.labels, self._request, replies)
            asker.ask_each(new)
        return replies

    def _warn_of(self, unanswered: dict[str, list[str]], total: int, problems: list[str]) -> None:
        """`unanswered` has the ids of the items with each fault."""
        faults = "; ".join(
            f"{fault} {len(ids):,}: {some(ids)}" for fault, ids in unanswered.items()
        )
        message = (
            f"{self.settings.name} gave no labels for {sum(map(len, unanswered.values())):,} of "
            f"{total:,} {TASKS[self.task].items} ({faults}). They are marked {NO_ANSWER}, which "
            "counts as wrong."
        )
        if "failed" in unanswered:
            message += f" {next(filter(None, problems))}"
        if "cut_off" in unanswered:
            message += f" {CUT_OFF_REMEDY}"
        warn(message)


def fit(training: Training, settings: LlmSettings) -> Llm:
    task, train = training.task, training.train
    settings = settings.model_copy(update={"prompt": settings.prompt or prompts.PROMPTS[task.name]})
    labels = sorted({label for item in train for label in task.labels(item)})
    messages = [{"role": "system", "content": prompts.instruction(task, settings.prompt, labels)}]
    for item in prompts.chosen_examples(task, train, settings.examples, training.seed):
        messages.append({"role": "user", "content": prompts.question(task, item)})
        messages.append({"role": "assistant", "content": prompts.right_reply(task, item)})
    return Llm(task.name, settings, labels, messages, training.seed)


def load(folder: Path, task: str, settings: LlmSettings, _device: str) -> Llm:
    return Llm(task, settings, **read_json(folder / _FILE))


KIND = Kind(LlmSettings, tuple(prompts.PROMPTS), fit, load, remote=True)
