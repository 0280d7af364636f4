"""The options that several subcommands share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.data.formats.names import ReadOptions
from cscore.data.predictions import predictions_in
from cscore.data.reading import read_records
from cscore.data.records import Pair, Sentence, languages_of
from cscore.errors import InputError
from cscore.experiments.identify import describe, identify, identify_pair
from cscore.models.tagger import with_languages
from cscore.models.training import load_tagger
from cscore.models.user_code import load_code
from cscore.progress import say
from cscore.settings import MAX_SEED
from cscore.tasks.table import TASKS, task_named
from cscore.tasks.task import Task
from cscore.text.pairs import pair_named
from cscore.text.switch_points import SwitchRule

_TASK_NAMES = "|".join(TASKS)


def _task(name: str | None) -> str | None:
    return name and task_named(name).name


def _load_code(files: list[Path] | None) -> list[Path] | None:
    for file in files or ():
        load_code(file)
    return files


Code = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE.py", callback=_load_code, help="Run a file that defines a kind of model."
    ),
]
TaskOption = Annotated[
    str, typer.Option(metavar=_TASK_NAMES, callback=_task, help="What the labels are.")
]
AnyTask = Annotated[
    str | None,
    typer.Option(
        "--task", metavar=_TASK_NAMES, callback=_task, help="What an unnamed label column holds."
    ),
]
Columns = Annotated[
    str | None,
    typer.Option(help="The columns, by position (token,lang,_,pos) or by header (token=Word)."),
]
PredColumns = Annotated[
    str | None, typer.Option(help="The predictions' columns, where they differ from --columns.")
]
Labels = Annotated[
    str | None,
    typer.Option(help="The gold names of predicted labels, such as PERSON=PER,LABEL_0=O."),
]
Languages = Annotated[
    str | None, typer.Option(help="More language labels, such as lang1=en,lang2=es,sym=other.")
]
LangKey = Annotated[
    str | None, typer.Option(help="CoNLL-U's MISC key for the language, if it is not Lang.")
]
Rule = Annotated[SwitchRule, typer.Option(help="Whether a switch may reach over neutral tokens.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, with every detail.")]
Seed = Annotated[int, typer.Option(min=0, max=MAX_SEED, help="Seed of all random choices.")]
Device = Annotated[str, typer.Option(help="Where an encoder runs: auto, cpu, cuda, cuda:1, mps.")]
Lid = Annotated[
    Path | None,
    typer.Option(
        metavar="PAIR|DIR",
        help="For text without language ids: a pair such as tr-de, a model, or a corpus's name.",
    ),
]
ModelFolder = Annotated[Path, typer.Argument(metavar="DIR", help="A trained model's folder.")]
Out = Annotated[Path | None, typer.Option(help="A file to write, not standard output.")]


@dataclass(frozen=True)
class Reader:
    """Reads files as --columns, --languages and --lang-key say."""

    columns: str | None = None
    languages: str | None = None
    lang_key: str | None = None

    def codes(self) -> dict[str, str]:
        entries = self.languages.split(",") if self.languages else []
        return assignments(entries, "--languages", "lang1=en")

    def options(self, task: Any = None) -> ReadOptions:
        return ReadOptions.of(task, self.columns, self.codes(), self.lang_key)

    def either(self, path: Path, task: Any) -> list[Any]:
        """Sentences or pairs."""
        return read_records(path, self.options(task)).items

    def labelled(self, path: Path, task: Task) -> list[Any]:
        return read_records(path, self.options(task.name), labelled=True).items

    def predictions(
        self,
        path: Path,
        gold_file: Path,
        gold: Sequence[Any],
        task: str,
        columns: str | None,
        labels: str | None,
    ) -> list[Any]:
        """Without `columns`, those of the gold file count as far as they fit."""
        options = replace(self, columns=columns or self.columns).options(task)
        same = gold_file.exists() and path.exists() and path.samefile(gold_file)
        return predictions_in(
            path, gold, options, label_map(labels), borrowed=not columns, is_gold_file=same
        )


def identified(sentences: list[Any], lid: Path | None, device: str) -> list[Any]:
    if lid is None or any(isinstance(item, Pair) for item in sentences[:1]):
        return sentences
    if lid.exists() or not (str(lid) in CATALOGUE or pair_named(str(lid))):
        return with_languages(load_tagger(lid, device=device), sentences)
    if len(languages_of(sentences)) < len(sentences):
        if source := CATALOGUE.get(str(lid)):
            teacher = prepare(str(lid), source, Downloads.of_workspace())
            sentences, record = identify(sentences, teacher)
        else:
            sentences, record = identify_pair(sentences, str(lid))
        say(describe(record))
    return sentences


def language_ids(
    sentences: Sequence[Sentence], lid: Path | None
) -> Literal["gold", "predicted"] | None:
    """Where the ids of these sentences come from, once `identified` has seen them."""
    given = len(languages_of(sentences))
    tagged = any("lang" in (sentence.predicted or ()) for sentence in sentences)
    return "predicted" if tagged or (lid and given < len(sentences)) else "gold" if given else None


def label_map(labels: str | None) -> dict[str, str]:
    return assignments(labels.split(",") if labels else [], "--labels", "PERSON=PER")


def assignments(pairs: Sequence[str], option: str, example: str) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"{option} {pair}: write KEY=VALUE, such as {example}.")
    return {key.strip(): value.strip() for key, _, value in (p.partition("=") for p in pairs)}
