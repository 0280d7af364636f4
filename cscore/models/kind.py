"""What a kind of model gives cscore: its settings, a way to train it, and a way to load it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from cscore.data.splits import Fold
from cscore.settings import DEFAULT_SEED, Settings
from cscore.tasks.task import Task

# The names of probes: a tagger's predictions from the corpus's language ids or sources, and
# verdicts on entailments whose speaker was swapped.
GIVEN_IDS, GIVEN_SOURCES, SWAPPED = "given-ids", "given-sources", "swapped"
# A prediction for each item, and counts of how they came about.
Answers = tuple[list[Any], Counter[str]]
Folds = Sequence[Fold[Any]]


@dataclass(frozen=True)
class Epoch:
    """A finished epoch. It is `resumed` if an earlier, interrupted process trained it."""

    number: int
    loss: float
    dev: float | None
    seconds: float
    resumed: bool = False


@dataclass(frozen=True)
class Callbacks:
    """What a caller can see and keep of a training run. `checkpoint` is a file to save to after
    each epoch and to resume from. Its name must change with the settings and the data."""

    checkpoint: Path | None = None
    on_epoch: Callable[[Epoch], None] | None = None


NO_CALLBACKS = Callbacks()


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
    def user_files(self) -> dict[str, str]:
        """The user's data that it reads, by the setting that names it."""
        return {}

    @property
    def pools(self) -> list[str]:
        """The corpora of the catalogue whose text it reads."""
        return []

    @property
    def trained(self) -> list["ModelSettings"]:
        """These settings, and those of every model that is trained along the way."""
        return [self]

    @property
    def needed_to_predict(self) -> list["ModelSettings"]:
        """Those models of `trained` that are part of the finished one. A teacher is not."""
        return self.trained

    @property
    def inputs(self) -> list[str]:
        """Each Hub id, folder and file that training reads."""
        return [*self.pretrained.values(), *self.user_files.values()]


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
        """Write the model's files into an empty folder."""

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
    """What a model learns from. It may choose on `dev`, and must read no text of `held_out`.
    `last_epoch` ends training early. `repeated` says that other trainings will read the same text,
    so a model should cache what is costly to compute from it."""

    task: Task
    train: Sequence[Any]
    dev: Sequence[Any] = ()
    held_out: Sequence[Any] = ()
    seed: int = DEFAULT_SEED
    device: str = "auto"
    callbacks: Callbacks = NO_CALLBACKS
    last_epoch: int | None = None
    repeated: bool = False


@dataclass(frozen=True)
class Kind(Generic[S]):
    """A kind of model. `load` takes a folder, the task's name, the settings and a device.

    The folds of a `one_core` kind run side by side. A bare Hub id stands for the kind that
    `fine_tunes`. A `remote` kind makes a request for each item. Its speed is that of a server, so
    it is not timed. A kind that `caches` in an experiment is timed once it is saved and loaded.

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
    caches: bool = False
    collect: Callable[[Task, S, Folds, Folds], list[dict[str, Answers]]] | None = None
