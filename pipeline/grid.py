"""The grid: which corpora and models a run of the pipeline covers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Annotated

from pydantic import Field

from cscore.corpus.catalogue import CATALOGUE
from cscore.errors import InputError
from cscore.settings import Settings

# Names become parts of stage names and paths.
Name = Annotated[str, Field(pattern=r"^[a-z0-9_]+$")]
BASELINE_MODEL = "crf"
_TAGGING = ("pos", "ner", "lid")


class Matrix(Settings):
    corpus: list[Name]
    model: list[Name]


class SelfTrainCell(Settings):
    corpus: Name
    pool: Name
    model: Name
    recipe: Name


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
    selftrain: dict[Name, SelfTrainCell]
    entail: Matrix

    def cells(self) -> list[Cell]:
        baseline = Matrix(corpus=self.baseline, model=[BASELINE_MODEL])
        matrices = {"baseline": baseline, "benchmark": self.benchmark, "entail": self.entail}
        return [
            Cell(stage, f"{corpus}-{model}", corpus, model)
            for stage, matrix in matrices.items()
            for corpus, model in product(matrix.corpus, matrix.model)
        ] + [Cell("selftrain", name, c.corpus, c.model) for name, c in self.selftrain.items()]

    def cell(self, stage: str, name: str) -> Cell:
        for cell in self.cells():
            if (cell.stage, cell.name) == (stage, name):
                return cell
        raise InputError(f"grid.{stage} has no cell {name}. Run stages through `dvc repro`.")

    def faults(self, kinds: Mapping[str, object], recipes: Mapping[str, object]) -> Iterator[str]:
        """Names that lead nowhere or to the wrong kind of thing. `kinds` is each model's kind."""
        for corpus in self.prepare:
            if corpus not in CATALOGUE:
                yield f"prepare: unknown corpus {corpus}; the catalogue has {', '.join(CATALOGUE)}"
        for cell in self.cells():
            entails = cell.stage == "entail"
            yield from self._corpus_faults(
                cell.stage, cell.corpus, ("nli",) if entails else _TAGGING
            )
            if cell.model not in kinds:
                yield f"{cell.stage}: {cell.model} is not under models; add it there"
            elif kinds[cell.model] in (("crf", "encoder") if entails else ("dialogue",)):
                yield f"{cell.stage}: {cell.model} is a model for another task"
        for name, trial in self.selftrain.items():
            yield from self._corpus_faults(f"selftrain.{name}", trial.corpus, ("pos", "ner"))
            yield from self._corpus_faults(f"selftrain.{name}", trial.pool, ("pool",))
            if trial.recipe not in recipes:
                yield f"selftrain.{name}: {trial.recipe} is not under recipes; add it there"
        if BASELINE_MODEL in self.benchmark.model:
            for corpus in sorted(set(self.baseline) & set(self.benchmark.corpus)):
                yield f"baseline: benchmark already runs {BASELINE_MODEL} on {corpus}; remove one"

    def _corpus_faults(self, where: str, corpus: str, tasks: tuple[str, ...]) -> Iterator[str]:
        if corpus not in CATALOGUE:
            yield f"{where}: unknown corpus {corpus}; the catalogue has {', '.join(CATALOGUE)}"
        elif CATALOGUE[corpus].task not in tasks:
            yield f"{where}: {corpus} is {CATALOGUE[corpus].task} data, not {' or '.join(tasks)}"
        elif corpus not in self.prepare:
            yield f"{where}: {corpus} is not under prepare; add it there"
