"""The grid: which corpora and models a run of the pipeline covers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import product
from typing import Annotated

from pydantic import Field

from cscore.errors import InputError
from cscore.experiments.self_training.recipes import Design
from cscore.models.pair.settings import KINDS
from cscore.settings import Settings

# Names become parts of stage names and paths.
Name = Annotated[str, Field(pattern=r"^[a-z0-9_]+$")]
BASELINE_MODEL = "crf"
_TAGGING = ("pos", "ner", "lid")


class Matrix(Settings):
    corpus: list[Name]
    model: list[Name]


class SelfTrainCell(Design):
    corpus: Name
    pool: Name
    model: Name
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
    prepare: list[Name]
    baseline: list[Name]
    benchmark: Matrix
    transfer: dict[Name, TransferCell]
    selftrain: dict[Name, SelfTrainCell]
    entail: Matrix

    def cells(self) -> list[Cell]:
        baseline = Matrix(corpus=self.baseline, model=[BASELINE_MODEL])
        matrices = {"baseline": baseline, "benchmark": self.benchmark, "entail": self.entail}
        cells = [
            Cell(stage, f"{corpus}-{model}", corpus, model)
            for stage, matrix in matrices.items()
            for corpus, model in product(matrix.corpus, matrix.model)
        ]
        cells += [Cell("transfer", name, c.test, c.model) for name, c in self.transfer.items()]
        return cells + [Cell("selftrain", n, c.corpus, c.model) for n, c in self.selftrain.items()]

    def cell(self, stage: str, name: str) -> Cell:
        for cell in self.cells():
            if (cell.stage, cell.name) == (stage, name):
                return cell
        raise InputError(f"grid.{stage} has no cell {name}. Run stages through `dvc repro`.")

    def faults(
        self,
        tasks: Mapping[str, object],
        kinds: Mapping[str, object],
        recipes: Mapping[str, object],
    ) -> Iterator[str]:
        """Names that lead nowhere or to the wrong kind of thing, given each corpus's task and each
        model's kind."""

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
            entails = cell.stage == "entail"
            yield from corpus_faults(cell.stage, cell.corpus, *(("nli",) if entails else _TAGGING))
            if cell.model not in kinds:
                yield f"{cell.stage}: {cell.model} is not under models; add it there"
            elif kinds[cell.model] in (("crf", "encoder") if entails else tuple(KINDS)):
                yield f"{cell.stage}: {cell.model} is a model for another task"
        if self.entail.corpus and kinds.get("dialogue") not in KINDS:
            yield "entail: its models are compared with dialogue; add that model under models"
        for name, move in self.transfer.items():
            same = [tasks[move.test]] if move.test in tasks else _TAGGING
            yield from corpus_faults(f"transfer.{name}", move.train, *same)
            if move.train == move.test:
                yield f"transfer.{name}: train and test are one corpus; use benchmark for that"
        for name, trial in self.selftrain.items():
            yield from corpus_faults(f"selftrain.{name}", trial.corpus, "pos", "ner")
            if trial.pool_part == "all":
                yield from corpus_faults(f"selftrain.{name}", trial.pool, "pool")
            elif trial.pool != trial.corpus:
                yield f"selftrain.{name}: with pool_part: {trial.pool_part}, set pool to the corpus"
            if trial.pool_part == "hidden" and not trial.labelled:
                yield f"selftrain.{name}: pool_part: hidden needs labelled, the number not hidden"
            if trial.recipe not in recipes:
                yield f"selftrain.{name}: {trial.recipe} is not under recipes; add it there"
        if BASELINE_MODEL in self.benchmark.model:
            for corpus in sorted(set(self.baseline) & set(self.benchmark.corpus)):
                yield f"baseline: benchmark already runs {BASELINE_MODEL} on {corpus}; remove one"


def unknown_corpus(name: str, known: Mapping[str, object]) -> str:
    close = get_close_matches(name, known, n=1, cutoff=0.8)
    hint = f"did you mean {close[0]}?" if close else "see docs/corpora.md, or add it under corpora"
    return f"unknown corpus {name}; {hint}"
