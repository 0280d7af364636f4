"""What the rest of cscore needs to know of a task."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from cscore.data.duplicates import duplicate_groups
from cscore.data.records import Pair, Sentence
from cscore.errors import InputError, some
from cscore.evaluation.counts import Figures
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule

# More labels than this nearly always mean that a wrong column was read.
MAX_LABELS = 500


class Scorer(Protocol):
    def __call__(self, predicted: Sequence[Any], /, *, full: bool = False) -> Figures:
        """The figures of a prediction for each gold item. `full` adds the breakdowns."""


@dataclass(frozen=True)
class Scoring:
    """What scoring needs besides the labels. For each gold item, `groups` gives the unit to
    resample it with, and `vocabularies` the words that its model was trained on."""

    rule: SwitchRule = DEFAULT_RULE
    groups: Sequence[Hashable] | None = None
    vocabularies: Sequence[frozenset[str]] | None = None


class Task(ABC):
    """A task's records, labels and figures. The defaults suit one label for each sentence."""

    name: str
    title: str
    # What a model of this task is called.
    model: str
    # The key of each figure in a scores object and its title, the headline first.
    figures: Mapping[str, str]
    # The field of a prediction that has the model's answer.
    layer = "label"
    record: type[Sentence | Pair] = Sentence
    items = units = "sentences"
    folds = 5
    # Whether a given split gets a dev part cut from train, or else chooses on folds of train.
    cuts_dev = True
    # If this many gold labels are all equal, they are surely dummies.
    surely_dummy = 20

    @property
    def headline(self) -> str:
        return next(iter(self.figures))

    @abstractmethod
    def scorer(self, gold: Sequence[Any], scoring: Scoring) -> Scorer: ...

    def score(self, gold: Sequence[Any], predicted: Sequence[Any]) -> float | None:
        """The headline figure, or None with nothing to score."""
        if not gold:
            return None
        figure = self.scorer(gold, Scoring())(predicted).tree["overall"][self.headline]
        value: float | None = figure.value()
        return value

    def labels(self, record: Any) -> tuple[str, ...]:
        """The gold or predicted labels of an item."""
        if record.label is None:
            raise InputError(f'{self.items[:-1]} {record.id} has no "label". Add it.')
        return (record.label,)

    def with_labels(self, record: Any, labels: Sequence[str]) -> Any:
        return replace(record, label=labels[0])

    def renamed(self, record: Any, rename: Callable[[str], str]) -> Any:
        return self.with_labels(record, [*map(rename, self.labels(record))])

    def answered(self, item: Any, labels: Sequence[str]) -> Any:
        """The prediction that gives the item these labels, with no probability."""
        return item.with_class(labels[0], None)

    def groups(self, items: Sequence[Any]) -> Sequence[Hashable]:
        """A group for each item. The items of one group stay on one side of a split."""
        return duplicate_groups(items)

    def words(self, item: Any) -> int:
        return len(item.tokens)

    def respelt(self, items: Sequence[Any], like: Sequence[Any] = ()) -> Sequence[Any]:
        """Unify the spellings of each label. A spelling that `like` uses wins."""
        return items

    def for_training(self, items: Sequence[Any]) -> Sequence[Any]:
        """The items as a model should learn them."""
        return self.respelt(items)

    def check_training(self, items: Sequence[Any]) -> None:
        labels = {label for item in items for label in self.labels(item)}
        if not any(map(self.words, items)):
            raise InputError("There is nothing to train on. Add data.")
        if len(labels) == 1:
            raise InputError(
                f"every training label is {labels.pop()!r}, so a model could give no other. "
                "Check the label column, and that this is no test file with hidden labels."
            )
        if len(labels) > MAX_LABELS:
            raise InputError(
                f"The data has {len(labels):,} different labels, such as {some(sorted(labels))}; "
                f"the limit is {MAX_LABELS}. Check the order of the columns."
            )
