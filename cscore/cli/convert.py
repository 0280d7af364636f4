"""cscore convert and cscore folds"""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.cli import options, output
from cscore.data.prepared import Corpus, read_corpus
from cscore.data.records import Pair, Sentence
from cscore.data.splits import part_name
from cscore.data.writing import SUFFIXES, write_records
from cscore.errors import InputError
from cscore.files import contents, replacing, write_text
from cscore.progress import say

Format = Literal["jsonl", "conll", "conllu", "csv", "xlsx", "parquet"]


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="Any file that cscore reads.")],
    out: Annotated[
        Path, typer.Argument(metavar="OUT", help=f"The file to write: {', '.join(SUFFIXES)}.")
    ],
    task: options.AnyTask = None,
    columns: options.Columns = None,
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
) -> None:
    """Write a corpus in another format, with all its columns."""
    output.check_out(out, [source], SUFFIXES)
    records = options.Reader(columns, languages, lang_key).records(source, task)
    write_records(out, records)
    say(f"Wrote {len(records):,} items to {out}")


def folds(
    corpus: Annotated[
        str, typer.Argument(metavar="CORPUS", help="The name of a corpus, such as enhi_tw_pos.")
    ],
    out: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")],
    form: Annotated[Format, typer.Option("--format", help="The files' format.")] = "jsonl",
) -> None:
    """Write a corpus's folds for another system to train on.

    Each fold has a train file, a dev file, and a test file without labels.
    """
    if out.exists() and (not out.is_dir() or contents(out) or out.samefile(".")):
        raise InputError(f"{out}: is in use, or is not empty. Name a new folder.")
    if not (splits := _prepared(corpus).folds()):
        raise InputError(f"{corpus} is unlabelled text, which has no folds. Name another corpus.")
    if form in ("conll", "conllu") and isinstance(splits[0].train[0], Pair):
        raise InputError(f"{corpus} has pairs, which {form} cannot hold. Use another --format.")
    with replacing(out) as draft:
        write_text(draft / ".gitignore", "*\n")  # most corpora may not be passed on
        for number, fold in enumerate(splits, start=1):
            parts = {"train": fold.train, "dev": fold.dev, "test": [*map(_unlabelled, fold.test)]}
            for name in filter(parts.get, parts):
                write_records(draft / f"{part_name(number, name)}.{form}", parts[name])
    say(f"Wrote {len(splits)} fold(s) of {corpus} to {out}")


def _prepared(name: str) -> Corpus[Any]:
    if (folder := Path("data/prepared", name)).is_dir():
        return read_corpus(folder)
    if name not in CATALOGUE:
        raise InputError(
            f"There is no corpus {name} in {folder.parent} or the catalogue. "
            "If it is your own, list it under runs.audit, and run `dvc repro prepare`."
        )
    return prepare(name, CATALOGUE[name], Downloads.of_workspace())


def _unlabelled(item: Sentence | Pair) -> Sentence | Pair:
    """Remove all labels. Language ids go too, as cscore's models are tested without them."""
    if isinstance(item, Pair):
        return Pair(item.id, item.premise, item.hypothesis)
    return Sentence(item.id, item.tokens)
