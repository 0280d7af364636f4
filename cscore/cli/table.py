"""cscore table"""

from collections import defaultdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from cscore.errors import InputError, some, visible, warn
from cscore.results import ranking
from cscore.results.ranking import REFERENCE, SAMPLE, YOURS, Entry
from cscore.results.snapshots import workspace_snapshot
from cscore.results.tables import as_csv, as_latex, as_markdown
from cscore.tasks.table import TASKS

_METRICS = Path("metrics")
# The folders of metrics/ whose JSON files are not results.
_OTHER_FOLDERS = {"audit", "data", "reference_audit", "plans", "summary"}
_MEASURES = "|".join(sorted({name for task in TASKS.values() for name in task.figures}))


def table(
    corpus: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A corpus to show. Repeat the option for several."),
    ] = None,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A model to show. Repeat the option for several."),
    ] = None,
    measure: Annotated[
        str | None,
        typer.Option(metavar=_MEASURES, help="The measure. The default is the task's main one."),
    ] = None,
    switches: Annotated[
        bool,
        typer.Option(
            "--switches", help="Print a table for each corpus, with its switch directions."
        ),
    ] = False,
    form: Annotated[
        Literal["markdown", "latex", "csv"], typer.Option("--format", help="The table's format.")
    ] = "markdown",
) -> None:
    """Print a workspace's results as a table for a paper.

    It reads the test scores in metrics/, and prints one table for each task.
    """
    entries = _chosen(_chosen(_entries(), "corpus", corpus), "model", model)
    for entry in entries:
        if reason := entry.result.failed:
            warn(f"{entry.label} on {entry.corpus} is left out, because {reason}.")
    if not (entries := [entry for entry in entries if not entry.result.failed]):
        raise InputError("Every chosen run has failed. Choose another --model.")
    if measure:
        entries = _with_measure(entries, measure)
    if switches and not (entries := [e for e in entries if e.result.scores["switch"]]):
        raise InputError("None of these runs is scored at switch points. Leave out --switches.")
    # Scores under different switch rules are for different tokens, so they share no table.
    groups = defaultdict[object, list[Entry]](list)
    for entry in entries:
        result = entry.result
        by_corpus = result.corpus, result.protocol.get("switch_rule")
        groups[by_corpus if switches else (result.task, result.sample)].append(entry)
    tables = []
    for group in groups.values():
        models = [entry.key for entry in group] if model else ranking.usual_models(group)
        shown = [entry for entry in group if entry.key in models]
        if switches:
            tables.append(ranking.switch_table(shown, measure=measure))
        else:
            corpora = corpus or [entry.result.corpus for entry in group]
            tables.append(ranking.paper_table(shown, models, corpora, measure=measure))
    if form == "csv":
        text = as_csv([row for part in tables for row in part.long_rows])
    else:
        render = as_latex if form == "latex" else as_markdown
        text = "\n".join(render(part.rows, part.caption) for part in tables)
    typer.echo(visible(text), nl=False)


def _entries() -> list[Entry]:
    """The results of models that were trained and tested on one corpus, without self-training."""
    folders = {path.parent for path in _METRICS.glob("*/**/*.json")}
    kept = [folder.as_posix() for folder in folders if folder.parts[1] not in _OTHER_FOLDERS]
    snapshot, entries = workspace_snapshot(kept), []
    for path in sorted(name for name in snapshot.files if name.endswith(".json")):
        try:
            result = snapshot.result(path)
        except InputError as error:
            warn(f"A result is left out. {error}")
            continue
        origin = (
            REFERENCE if Path(path).parts[1] == REFERENCE else SAMPLE if result.sample else YOURS
        )
        if not (result.transfer or result.selftrain):
            entries.append(Entry(result, origin, Path(path)))
    if not entries:
        raise InputError(
            f"There are no results in {_METRICS}/. Run this command in a workspace; "
            "`cscore init DIR` makes one."
        )
    return ranking.in_order(entries)


def _chosen(entries: list[Entry], field: str, names: list[str] | None) -> list[Entry]:
    """The entries whose corpus or model is named, in the order of the names."""
    if not names:
        return entries
    known = sorted({getattr(entry.result, field) for entry in entries})
    if unknown := [name for name in names if name not in known]:
        raise InputError(
            f"There is no result for the {field} {some(unknown)}. "
            f"Give --{field} one of {some(known, 50)}."
        )
    return [e for name in dict.fromkeys(names) for e in entries if getattr(e.result, field) == name]


def _with_measure(entries: list[Entry], measure: str) -> list[Entry]:
    if kept := [entry for entry in entries if measure in TASKS[entry.result.task].figures]:
        return kept
    known = {name for entry in entries for name in TASKS[entry.result.task].figures}
    raise InputError(
        f"These results have no measure {measure[:40]!r}. "
        f"Give --measure one of {some(sorted(known))}."
    )
