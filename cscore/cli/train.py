"""cscore train"""

from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options
from cscore.data.reading import read_pairs
from cscore.data.schemes import in_bio
from cscore.evaluation.headline import headline, headline_name
from cscore.models.entailment import train_entailment
from cscore.models.folder import Storable, check_destination, save_model
from cscore.models.tagger import tags_of
from cscore.models.training import train_tagger
from cscore.progress import say
from cscore.settings import DEFAULT_SEED


def train(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Labelled data.")],
    task: options.TaskOption,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The model folder to write.")],
    model: Annotated[
        str | None,
        typer.Option(
            help="crf (the default), best, an alias such as minilm or xlmr, a Hub id or a folder. "
            "For nli: dialogue (the default), best, or an encoder."
        ),
    ] = None,
    dev: Annotated[
        Path | None, typer.Option(help="Held-out data. An encoder keeps its best epoch on it.")
    ] = None,
    columns: options.Columns = None,
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
    lid: options.Lid = None,
    assignments: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting.")
    ] = None,
    seed: options.Seed = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Train a tagger or an entailment model."""
    settings = options.assignments(assignments or [], "--set", "epochs=3")
    check_destination(out, [*files, dev, lid, model, *settings.values()])
    trained: Storable
    if task == "nli":
        pairs = [
            pair for file in files for pair in read_pairs(file, labelled=True, columns=columns)
        ]
        held = read_pairs(dev, labelled=True, columns=columns) if dev else []
        trained = train_entailment(
            pairs,
            model=model or "dialogue",
            dev=held or None,
            settings=settings,
            seed=seed,
            device=device,
        )
        right = [v.label == p.label for v, p in zip(trained.predict(held), held, strict=True)]
        figure = sum(right) / len(right) if right else None
    else:
        reader = options.Reader(columns, languages, lang_key)
        sentences = [s for file in files for s in in_bio(reader.sentences(file, task))]
        gold = reader.sentences(dev, task) if dev else None
        trained = train_tagger(
            options.identified(sentences, lid, device),
            task=task,
            model=model or "crf",
            dev=gold,
            settings=settings,
            seed=seed,
            device=device,
        )
        figure = headline(gold, tags_of(trained, gold), task) if gold else None
    save_model(trained, out, trained_on=", ".join(file.name for file in files))
    if figure is not None:
        say(f"dev {headline_name(task)}: {100 * figure:.1f}")
    say(f"Saved the {task} model in {out}")
