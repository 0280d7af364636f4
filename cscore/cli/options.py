"""The options that several subcommands share."""

import os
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
from cscore.data.prepared import origin_of_languages
from cscore.data.reading import read_records
from cscore.data.records import Pair, Sentence, languages_of
from cscore.errors import InputError, some
from cscore.experiments.identify import describe, identify, identify_pair
from cscore.models.tagger import with_languages
from cscore.models.training import load_tagger
from cscore.models.user_code import load_code
from cscore.progress import say
from cscore.settings import MAX_SEED
from cscore.tasks.table import TASKS, task_named
from cscore.tasks.task import Task
from cscore.text.languages import pair_named
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule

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
        metavar="FILE.py", callback=_load_code, help="A Python file that defines your own model."
    ),
]
TaskOption = Annotated[
    str, typer.Option(metavar=_TASK_NAMES, callback=_task, help="What the labels are for.")
]
AnyTask = Annotated[
    str | None,
    typer.Option(
        "--task",
        metavar=_TASK_NAMES,
        callback=_task,
        help="What an unnamed column of labels is for.",
    ),
]
Columns = Annotated[
    str | None,
    typer.Option(help="Name the columns, by header (text=Post) or position (token,lang,_,pos)."),
]
PredColumns = Annotated[
    str | None, typer.Option(help="Name the predictions' columns, if --columns does not fit.")
]
Labels = Annotated[
    str | None,
    typer.Option(help="Rename predicted labels to the gold ones, as in PERSON=PER,LABEL_0=O."),
]
Languages = Annotated[
    str | None, typer.Option(help="Say what language labels mean, as in lang1=en,sym=other.")
]
LangKey = Annotated[
    str | None, typer.Option(help="CoNLL-U's MISC key for the language, if it is not Lang.")
]
Rule = Annotated[
    SwitchRule,
    typer.Option(help="With adjacent, a name or a comma between two languages hides the switch."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, with every detail.")]
SeedOption = Annotated[
    int, typer.Option(min=0, max=MAX_SEED, help="The seed of all random choices.")
]
Device = Annotated[str, typer.Option(help="Where an encoder runs: auto, cpu, cuda, cuda:1, mps.")]
Lid = Annotated[
    Path | None,
    typer.Option(
        metavar="PAIR|DIR",
        help="Predict missing language ids. Give a pair such as hi-en, a model folder or a corpus.",
    ),
]
ModelFolder = Annotated[Path, typer.Argument(metavar="DIR", help="A trained model's folder.")]
Out = Annotated[Path | None, typer.Option(help="Write to this file instead of standard output.")]


@dataclass(frozen=True)
class Reader:
    """Reads files as the command's options of the same names say."""

    columns: str | None = None
    languages: str | None = None
    lang_key: str | None = None
    pred_columns: str | None = None
    labels: str | None = None

    def codes(self) -> dict[str, str]:
        entries = self.languages.split(",") if self.languages else []
        return assignments(entries, "--languages", "lang1=en")

    def label_map(self) -> dict[str, str]:
        return assignments(self.labels.split(",") if self.labels else [], "--labels", "PERSON=PER")

    def options(self, task: Any = None) -> ReadOptions:
        return ReadOptions.of(task, self.columns, self.codes(), self.lang_key)

    def records(self, path: Path, task: Any) -> list[Any]:
        """Sentences or pairs."""
        return read_records(path, self.options(task)).items

    def labelled(self, path: Path, task: Task) -> list[Any]:
        return read_records(path, self.options(task.name), labelled=True).items

    def predictions(self, path: Path, gold_path: Path, gold: Sequence[Any], task: str) -> list[Any]:
        """Without --pred-columns, --columns applies as far as it fits this file."""
        options = replace(self, columns=self.pred_columns or self.columns).options(task)
        is_gold_file = gold_path.exists() and path.exists() and path.samefile(gold_path)
        inherited = not self.pred_columns
        return predictions_in(
            path, gold, options, self.label_map(), inherited=inherited, is_gold_file=is_gold_file
        )


def identified(sentences: list[Any], lid: Path | None, device: str) -> list[Any]:
    """Predict the missing language ids as --lid says. Pairs are returned unchanged."""
    if lid is None or any(isinstance(item, Pair) for item in sentences[:1]):
        return sentences
    if lid.exists():
        return with_languages(load_tagger(lid, device=device), sentences)
    if not (str(lid) in CATALOGUE or pair_named(str(lid))):
        raise InputError(
            f"--lid {lid} names nothing that cscore knows. Give a pair such as hi-en, a model's "
            "folder, or a corpus such as enhi_lid."
        )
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
    """Where these sentences' language ids come from, once `identified` has filled the gaps."""
    has_gaps = len(languages_of(sentences)) < len(sentences)
    return "predicted" if lid and has_gaps else origin_of_languages(sentences)


def refuse_text_as_file(file: Path, command: str) -> None:
    """A newcomer may type a sentence where the command takes a file."""
    if " " in str(file) and not os.path.exists(file):  # noqa: PTH110 (Path raises on a long text)
        raise InputError(
            f"There is no file called {some([str(file)])}. Check the path. To give the text "
            f'itself, pipe it in: echo "TEXT" | cscore {command} -'
        )


def assignments(pairs: Sequence[str], option: str, example: str) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"{option} {pair}: write KEY=VALUE, such as {example}.")
    return {key.strip(): value.strip() for key, _, value in (p.partition("=") for p in pairs)}


def refuse_for_pairs(reader: Reader, lid: Path | None, rule: SwitchRule) -> None:
    """Refuse the options that would do nothing for entailment data."""
    flags = {
        "--languages": reader.languages,
        "--lang-key": reader.lang_key,
        "--lid": lid,
        "--switch-rule": rule != DEFAULT_RULE,
    }
    if given := [flag for flag, value in flags.items() if value]:
        raise InputError(f"Pairs have no language ids. Leave out {' and '.join(given)}.")
