"""The options that several subcommands share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.data.formats.names import TAG
from cscore.data.label_columns import gold_columns
from cscore.data.reading import Source, read_sentences
from cscore.data.records import LAYER_OF, Pair, Sentence, TagTask, Task, languages_of
from cscore.errors import InputError
from cscore.experiments.identify import describe, identify
from cscore.models.tagger import with_languages
from cscore.models.training import load_tagger
from cscore.progress import say
from cscore.settings import MAX_SEED
from cscore.text.switch_points import SwitchRule

TaskOption = Annotated[Task, typer.Option(help="Tags (pos, ner, lid) or entailment (nli).")]
AnyTask = Annotated[
    Task | None, typer.Option("--task", help="What an unnamed label column holds; nli for pairs.")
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
        metavar="DIR", help="For text without language ids: a model, or a corpus such as enhi_lid."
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

    def sentences(self, path: Path, task: TagTask | None = None) -> list[Sentence]:
        return read_sentences(
            path, task=task, columns=self.columns, languages=self.codes(), lang_key=self.lang_key
        )

    def gold_sentences(self, path: Path, task: TagTask) -> list[Sentence]:
        """The sentences with their gold labels, and not with predictions that stand beside them."""
        source = Source(path)
        columns = gold_columns(source, LAYER_OF[task], self.columns)
        return source.sentences(task, columns, self.codes(), self.lang_key).items

    def gold_pairs(self, path: Path) -> list[Pair]:
        source = Source(path)
        pairs = source.pairs(gold_columns(source, TAG, self.columns))
        if unlabelled := [pair.id for pair in pairs if pair.label is None]:
            raise InputError(f'{path}: pair {unlabelled[0]} has no "label". Add it.')
        return pairs

    def either(self, path: Path, task: Task | None) -> list[Sentence] | list[Pair]:
        source = Source(path)
        if task == "nli" or (task is None and source.holds_pairs(self.columns)):
            return source.pairs(self.columns)
        sentences = source.sentences(task, self.columns, self.codes(), self.lang_key).items
        source.require(sentences)
        return sentences


def identified(sentences: list[Sentence], lid: Path | None, device: str) -> list[Sentence]:
    if lid is None:
        return sentences
    if lid.exists() or str(lid) not in CATALOGUE:
        return with_languages(load_tagger(lid, device=device), sentences)
    if len(languages_of(sentences)) < len(sentences):
        teacher = prepare(str(lid), CATALOGUE[str(lid)], Downloads.of_workspace())
        sentences, record = identify(sentences, teacher)
        say(describe(record))
    return sentences


def language_ids(sentences: Sequence[Sentence], lid: Path | None) -> str | None:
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
