"""cscore train"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from cscore.cli import options
from cscore.data.groups import with_sources
from cscore.data.records import Sentence
from cscore.models.folder import check_destination, save_model
from cscore.models.training import train_model
from cscore.progress import say
from cscore.settings import DEFAULT_SEED
from cscore.tasks.table import TASKS


def train(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Labelled data.")],
    task: options.TaskOption,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The model folder to write.")],
    model: Annotated[
        str,
        typer.Option(
            help="fast, best, another name such as crf, xlmr or hi-en, a Hub id, or a folder."
        ),
    ] = "fast",
    code: options.Code = None,
    dev: Annotated[
        Path | None,
        typer.Option(help="Held-out data to score on. An encoder keeps its best epoch on it."),
    ] = None,
    pool: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="For student: unlabelled text, or a corpus's name. Repeatable."
        ),
    ] = None,
    source_column: Annotated[
        str | None,
        typer.Option(help="For by_source: the column of sources. By default, each file is one."),
    ] = None,
    columns: options.Columns = None,
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
    lid: options.Lid = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change a setting, as in epochs=3."),
    ] = None,
    seed: options.SeedOption = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Train a model, and save its folder."""
    settings = options.assignments(assignments or [], "--set", "epochs=3")
    check_destination(
        out, [*files, dev, lid, model, *settings.values(), *(pool or ()), *(code or ())]
    )
    changes = settings | ({"pool": [*map(str, pool)]} if pool else {})
    chosen, reader = TASKS[task], options.Reader(columns, languages, lang_key)
    parts = {file: chosen.for_training(reader.labelled(file, chosen)) for file in files}
    items = [item for file in files for item in _sourced(parts[file], file, files, source_column)]
    dev_items = reader.labelled(dev, chosen) if dev else None
    items = options.identified(items, lid, device)
    trained = train_model(
        items, task=task, model=model, dev=dev_items, settings=changes, seed=seed, device=device
    )
    figure = chosen.score(dev_items, trained.predict(dev_items)) if dev_items else None
    save_model(trained, out, trained_on=", ".join(file.name for file in files))
    if figure is not None:
        say(f"dev {chosen.figures[chosen.headline]}: {100 * figure:.1f}")
    say(f"Saved the {task} model in {out}")


def _sourced(items: Sequence[Any], file: Path, files: list[Path], column: str | None) -> Any:
    """Sentences with their source: their value in the column, or else their file among several."""
    if not all(isinstance(item, Sentence) for item in items):
        return items
    if column:
        return with_sources(items, column)
    name = file.name if [other.name for other in files].count(file.name) == 1 else file.as_posix()
    return [item.with_source(name) for item in items] if len(files) > 1 else items
