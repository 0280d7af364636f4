"""Where ready pipelines are kept, and what is noted of each."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from platformdirs import user_cache_path
from pydantic import BaseModel

from cscore.data.records import TagTask
from cscore.files import read_json
from cscore.models.card import Credit, credits_table, markdown_table
from cscore.settings import validated
from cscore.tasks.table import TASKS

Quality = Literal["fast", "best"]
# Raise it with any change to what a pipeline learns, so that each user's is built again.
EDITION = 1
# The pairs that have a recipe, and about how many minutes each quality takes on two cores.
MINUTES = {"hi-en": {"fast": 3, "best": 20}, "es-en": {"fast": 3, "best": 20}}
FACTS = "pipeline.json"


class Score(NamedTuple):
    """The task's headline figure, with its 95% interval."""

    task: TagTask
    corpus: str
    words: int
    value: float
    low: float
    high: float

    @property
    def measure(self) -> str:
        return TASKS[self.task].figures[TASKS[self.task].headline]

    @property
    def shown(self) -> str:
        return f"{100 * self.value:.1f} ({100 * self.low:.1f} to {100 * self.high:.1f})"


class Facts(BaseModel):
    corpora: list[Credit]
    scores: list[Score]

    @classmethod
    def read(cls, folder: Path) -> "Facts":
        return validated(cls, read_json(folder / FACTS), source=str(folder / FACTS))

    def card(self, pair: str, quality: str) -> str:
        header = ("Layer", "Held-out part of", "Words", "Measure", "Score (95% interval)")
        rows = [
            (TASKS[s.task].title, s.corpus, f"{s.words:,}", s.measure, s.shown) for s in self.scores
        ]
        parts = [
            f"# The ready pipeline {pair}, at {quality}",
            f"```sh\ncscore tag {pair} text.txt --quality {quality}\n```",
            "## Scores",
            "It never saw this text, nor any near duplicate of it. It did learn from the rest of "
            "these corpora, so expect less on text of another kind.",
            markdown_table(header, rows),
            "## Corpora",
            credits_table(self.corpora),
            "A model can give away words of its training data. Use and share this one only as all "
            "these terms allow.",
        ]
        return "\n\n".join(parts) + "\n"


def cache_folder() -> Path:
    return Path(os.environ.get("CSCORE_CACHE") or user_cache_path("cscore")).expanduser()


def folder_of(pair: str, part: str) -> Path:
    return cache_folder() / f"ready-{EDITION}" / pair / part
