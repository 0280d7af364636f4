"""`llm`: a language model behind an OpenAI-style chat endpoint, prompted with a few examples."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cscore.catalogue.cache import cache_folder
from cscore.data.pair_checks import check_pairs
from cscore.data.records import NO_ANSWER, Pair, Sentence
from cscore.errors import warn
from cscore.files import read_json, write_json
from cscore.fingerprints import digest
from cscore.models.kind import Answers, Kind, Training
from cscore.models.llm import prompts
from cscore.models.llm.settings import LlmSettings
from cscore.models.tagger import SentenceModel, Words
from cscore.progress import say
from cscore.tasks.table import TASKS

_FILE = "prompt.json"


@dataclass(frozen=True)
class Llm(SentenceModel[LlmSettings]):
    """`messages` go before each item: the instruction, and the examples with their replies."""

    labels: list[str]
    messages: list[dict[str, str]]
    seed: int

    def answer(self, items: Sequence[Any]) -> Answers:
        task = TASKS[self.task]
        check_pairs([item for item in items if isinstance(item, Pair)])
        paths = [self._cached(item) if task.words(item) else None for item in items]
        kept = self._replies({path: item for path, item in zip(paths, items, strict=True) if path})
        counts = sum((Counter(own["counts"]) for own in kept.values()), Counter(requests=len(kept)))
        faults, predictions = Counter[str](), []
        for path, item in zip(paths, items, strict=True):
            own = kept[path] if path else {}
            faults.update(filter(None, [own.get("fault")]))
            labels = own.get("labels") or [NO_ANSWER] * len(prompts.keys(task, item))
            predictions.append(task.answered(item, labels))
        if faults:
            why = ", ".join(f"{fault} {count:,}" for fault, count in faults.items())
            warn(
                f"{self.settings.name} gave no labels for {faults.total():,} of {len(items):,} "
                f"{task.items} ({why}). They are marked {NO_ANSWER}, which counts as wrong."
            )
        return predictions, counts + faults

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

    def _request(self, item: Any) -> dict[str, Any]:
        task, settings = TASKS[self.task], self.settings
        keys, asked = prompts.keys(task, item), prompts.question(task, item)
        request: dict[str, Any] = {
            "model": settings.name,
            "messages": [*self.messages, {"role": "user", "content": asked}],
        }
        if settings.structured:
            form = {"name": "labels", "strict": True, "schema": prompts.schema(keys, self.labels)}
            request["response_format"] = {"type": "json_schema", "json_schema": form}
        if settings.temperature:
            request["seed"] = self.seed
        if settings.reasoning_effort:  # hosted models that reason refuse the two older parameters
            most = {"max_completion_tokens": settings.max_tokens} if settings.max_tokens else {}
            return request | {"reasoning_effort": settings.reasoning_effort} | most
        # No token is shorter than a byte, so the longest right reply fits.
        longest = json.dumps(dict.fromkeys(keys, max(self.labels, key=len)))
        most_tokens = settings.max_tokens or len(longest) + 100
        return request | {"temperature": settings.temperature, "max_tokens": most_tokens}

    def _cached(self, item: Any) -> Path:
        """The file of the item's reply. It holds labels and counts, and nothing that was said."""
        return cache_folder() / "llm" / f"{digest(self._request(item))}.json"

    def _replies(self, items: dict[Path, Any]) -> dict[Path, Any]:
        """The content of each item's file. The server is asked for those that do not exist yet."""
        from cscore.models.llm.server import Reply, ask_each

        def keep(path: Path, reply: Reply) -> None:
            wanted, fault, labels = prompts.keys(TASKS[self.task], items[path]), reply.fault, None
            try:
                labels = None if fault else prompts.labels_in(reply.text, wanted, self.labels)
            except prompts.Unusable as error:
                fault = str(error)
            write_json(path, {"labels": labels, "fault": fault, "counts": reply.counts})

        if new := [path for path in items if not path.exists()]:
            cached = len(items) - len(new)
            say(f"{self.settings.name}: {len(new):,} request(s) to make, {cached:,} cached")
            ask_each(self.settings, new, lambda path: self._request(items[path]), keep)
        return {path: read_json(path) for path in items}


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


KIND = Kind(LlmSettings, tuple(prompts.PROMPTS), fit, load, remote=True, timed=False)
