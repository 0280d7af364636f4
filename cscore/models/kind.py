"""What a kind of model gives cscore: its settings, a way to train it, and a way to load it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from cscore.data.splits import Fold
from cscore.models.callbacks import NO_CALLBACKS, Callbacks
from cscore.settings import DEFAULT_SEED, Settings
from cscore.tasks.task import Task

# The names of probes: a tagger's predictions from the corpus's own language ids or sources, and
# verdicts on entailments whose speaker was swapped.
GIVEN_IDS, GIVEN_SOURCES, SWAPPED = "given-ids", "given-sources", "swapped"
# A prediction for each item, and counts of how they came about.
Answers = tuple[list[Any], Counter[str]]
Folds = Sequence[Fold[Any]]


class ModelSettings(Settings):
    kind: str

    @property
    def uses_dev(self) -> bool:
        """Whether training chooses something on dev, such as its epoch."""
        return False

    @property
    def pretrained(self) -> dict[str, str]:
        """The Hub ids or folders that it loads, by the setting that holds their revision."""
        return {}

    @property
    def own_files(self) -> dict[str, str]:
        """The user's data that it reads, by the setting that names it."""
        return {}

    @property
    def pools(self) -> list[str]:
        """The corpora of the catalogue whose text it reads."""
        return []

    @property
    def trained(self) -> list["ModelSettings"]:
        """Itself, and every model that is trained for it."""
        return [self]

    @property
    def held(self) -> list["ModelSettings"]:
        """Those of `trained` that it needs to predict."""
        return self.trained

    @property
    def inputs(self) -> list[str]:
        """Each Hub id, folder and file that training reads."""
        return [*self.pretrained.values(), *self.own_files.values()]


S = TypeVar("S", bound=ModelSettings)


@dataclass(frozen=True)
class Model(ABC, Generic[S]):
    task: Any
    settings: S

    @abstractmethod
    def predict(self, items: Sequence[Any]) -> list[Any]:
        """A prediction for each item, which does not depend on the others or on its labels."""

    def answer(self, items: Sequence[Any]) -> Answers:
        """As `predict`, with what the result should count, such as failed replies."""
        return self.predict(items), Counter()

    @abstractmethod
    def write(self, folder: Path) -> None:
        """Put the model's own files into an empty folder."""

    @property
    def device(self) -> str:
        return "cpu"

    @property
    def facts(self) -> dict[str, Any]:
        """What training found, for the result."""
        return {}

    def probes(self, test: Sequence[Any]) -> dict[str, list[Any]]:
        """Further sets of predictions for the result, by name."""
        return {}


@dataclass(frozen=True)
class Training:
    """What a model learns from. It may choose on `dev`, and must read no text of `held`.
    `last_epoch` ends training there. It is `repeated` if other trainings will read the same text,
    so that what is costly to derive from that is worth keeping on disk."""

    task: Task
    train: Sequence[Any]
    dev: Sequence[Any] = ()
    held: Sequence[Any] = ()
    seed: int = DEFAULT_SEED
    device: str = "auto"
    callbacks: Callbacks = NO_CALLBACKS
    last_epoch: int | None = None
    repeated: bool = False


@dataclass(frozen=True)
class Kind(Generic[S]):
    """`load` takes a folder, the task's name, the settings and a device. The folds of a `one_core`
    kind run side by side. A kind that `fine_tunes` is the one that a bare Hub id stands for.
    A `remote` kind makes a request for each item. One whose speed in an experiment is that of a
    server or a cache is not `timed`.

    A system that was trained outside has `collect`. That takes a corpus's folds and those parts of
    them that are wanted, and gives each fold's answers by part: `test`, and perhaps `dev`.
    """

    settings: type[S]
    tasks: tuple[str, ...]
    fit: Callable[[Training, S], Model[S]]
    load: Callable[[Path, Any, S, str], Model[S]]
    one_core: bool = False
    fine_tunes: bool = False
    remote: bool = False
    timed: bool = True
    collect: Callable[[Task, S, Folds, Folds], list[dict[str, Answers]]] | None = None
