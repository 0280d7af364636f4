"""The grid: which corpora and models a run of the pipeline covers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase
from itertools import product
from typing import Annotated, Any

from pydantic import Field

from cscore.data.prepared import POOL
from cscore.data.records import Pair, Sentence
from cscore.errors import InputError
from cscore.experiments.self_training.recipes import Design
from cscore.settings import Settings
from cscore.tasks.table import TASKS

# Names become parts of stage names and paths.
Name = Annotated[str, Field(pattern=r"^[a-z0-9_]+$")]
BASELINE_MODEL = "crf"
_OF_SENTENCES = [name for name, task in TASKS.items() if task.record is Sentence]
_SERVED = {
    "entail": [name for name, task in TASKS.items() if task.record is Pair],
    "single": list(TASKS),
    "selftrain": ["pos", "ner"],
}


class Matrix(Settings):
    corpus: list[Name]
    model: list[Name]


class SingleCell(Settings):
    corpus: Name
    model: Name


class SelfTrainCell(Design, SingleCell):
    pool: Name
    recipe: Name


class TransferCell(Settings):
    train: Name
    test: Name
    model: Name


@dataclass(frozen=True)
class Cell:
    stage: str
    name: str
    corpus: str
    model: str


class Grid(Settings):
    """`settings` changes the model of each cell whose name fits the key, where * is any text."""

    prepare: list[Name]
    baseline: list[Name]
    benchmark: Matrix
    single: dict[Name, SingleCell] = Field(default={})
    transfer: dict[Name, TransferCell]
    selftrain: dict[Name, SelfTrainCell]
    entail: Matrix
    settings: dict[str, dict[str, Any]] = Field(default={})

    def cells(self) -> list[Cell]:
        baseline = Matrix(corpus=self.baseline, model=[BASELINE_MODEL])
        matrices = {"baseline": baseline, "benchmark": self.benchmark, "entail": self.entail}
        cells = [
            Cell(stage, f"{corpus}-{model}", corpus, model)
            for stage, matrix in matrices.items()
            for corpus, model in product(matrix.corpus, matrix.model)
        ]
        cells += [Cell("single", name, c.corpus, c.model) for name, c in self.single.items()]
        cells += [Cell("transfer", name, c.test, c.model) for name, c in self.transfer.items()]
        return cells + [Cell("selftrain", n, c.corpus, c.model) for n, c in self.selftrain.items()]

    def cell(self, stage: str, name: str) -> Cell:
        for cell in self.cells():
            if (cell.stage, cell.name) == (stage, name):
                return cell
        raise InputError(f"grid.{stage} has no cell {name}. Run stages through `dvc repro`.")

    def changes(self, cell: Cell) -> dict[str, Any]:
        fitting = (own for key, own in self.settings.items() if fnmatchcase(cell.name, key))
        return {name: value for own in fitting for name, value in own.items()}

    def faults(self, tasks: Mapping[str, object]) -> Iterator[str]:
        """Corpora that are unknown or of the wrong task, given each one's task."""

        def corpus_faults(where: str, corpus: str, *allowed: object) -> Iterator[str]:
            if corpus not in tasks:
                yield f"{where}: {unknown_corpus(corpus, tasks)}"
            elif allowed and tasks[corpus] not in allowed:
                wanted = " or ".join(map(str, allowed))
                yield f"{where}: {corpus} is {tasks[corpus]} data, not {wanted}"
            elif corpus not in self.prepare:
                yield f"{where}: {corpus} is not under prepare; add it there"

        for corpus in self.prepare:
            yield from corpus_faults("prepare", corpus)
        for cell in self.cells():
            yield from corpus_faults(cell.stage, cell.corpus, *served_by(cell.stage))
        for name, move in self.transfer.items():
            same = [tasks[move.test]] if move.test in tasks else _OF_SENTENCES
            yield from corpus_faults(f"transfer.{name}", move.train, *same)
            if move.train == move.test:
                yield f"transfer.{name}: train and test are one corpus; use benchmark for that"
        for name, trial in self.selftrain.items():
            if trial.pool_part == "all":
                yield from corpus_faults(f"selftrain.{name}", trial.pool, POOL)
            elif trial.pool != trial.corpus:
                yield f"selftrain.{name}: with pool_part: {trial.pool_part}, set pool to the corpus"
            if trial.pool_part == "hidden" and not trial.labelled:
                yield f"selftrain.{name}: pool_part: hidden needs labelled, the number not hidden"
        for key in self.settings:
            if not any(fnmatchcase(cell.name, key) for cell in self.cells()):
                yield f"settings: {key} fits no cell's name, such as CORPUS-MODEL"
        if BASELINE_MODEL in self.benchmark.model:
            for corpus in sorted(set(self.baseline) & set(self.benchmark.corpus)):
                yield f"baseline: benchmark already runs {BASELINE_MODEL} on {corpus}; remove one"


def served_by(stage: str) -> list[str]:
    """The tasks that a stage runs."""
    return _SERVED.get(stage, _OF_SENTENCES)


def unknown_corpus(name: str, known: Mapping[str, object]) -> str:
    close = get_close_matches(name, known, n=1, cutoff=0.8)
    hint = f"did you mean {close[0]}?" if close else "see docs/corpora.md, or add it under corpora"
    return f"unknown corpus {name}; {hint}"
