"""Which model is best on a corpus, where does it fail, and what does it cost?"""

from collections import Counter
from collections.abc import Callable

import streamlit as st

from cscore.evaluation.scores import slices_of
from cscore.results.display import confusion_rows, corpus_name, dev_and_test, figure_cells, percent
from cscore.results.ranking import PUBLISHED, Entry, model_titles, paper_table, usual_models
from cscore.tasks.table import TASKS
from cscore.tasks.tagging import UNMERGED_FIGURES
from dashboard import charts, findings, glossary, parts
from dashboard.address import choice, choices, tabs
from dashboard.tables import table


def scores(entries: list[Entry]) -> None:
    table(parts.score_rows(entries), "scores", hints=hints)
    parts.note("Brackets hold 95% bootstrap intervals. Point at a model's name to see what it is.")
    if not (merged := [entry for entry in entries if "unmerged" in entry.result.scores]):
        return
    parts.note(
        f"Above, these labels count as other: {', '.join(merged[0].result.scores['merged_labels'])}"
        ". Below, each is a class of its own, as in most published figures."
    )
    rows = [
        {"model": entry.label}
        | {
            f"test {title}": percent(entry.result.scores["unmerged"], name)
            for name, title in UNMERGED_FIGURES.items()
        }
        for entry in merged
    ]
    table(rows, "unmerged", hints=hints)


def at_switches(entries: list[Entry]) -> None:
    parts.text(findings.at_switches(entries[0]))
    parts.note(
        "A switch point is a word whose language differs from that of the word before it, passing "
        "over names, signs and other neutral tokens. An entity is at a switch if it overlaps one."
    )
    rows: list[dict[str, object]] = []
    for entry in entries:
        result = entry.result
        given = {
            "": result.scores,
            ", given language ids": result.scores_with_given_ids,
            ", given sources": result.scores_with_given_sources,
        }
        for remark, tree in given.items():
            for where, part in slices_of(tree).items() if tree else ():
                dev = None if remark else dev_and_test(result, where)["dev"]
                figures = figure_cells(part, TASKS[result.task])
                rows.append(
                    {"model and place": f"{entry.label}{remark}, {where}"}
                    | {f"dev {findings.measure(entry)}": dev}
                    | {f"test {title}": cell for title, cell in figures.items()}
                    | {"tokens": part["n"], "entities": part.get("entities")}
                )
    table(rows, "switches")
    source_of_language_ids(entries[0])


def by_mixing(entries: list[Entry]) -> None:
    degrees = {entry.label: entry.result.scores.get("by_mixing", {}) for entry in entries}
    if not any(part["n"] for parts_of_run in degrees.values() for part in parts_of_run.values()):
        parts.note("The corpus has no language ids. Give it `lid` in params.yaml to predict them.")
        return
    series = {
        label: {name: percent(part, entries[0].result.headline) for name, part in slices.items()}
        for label, slices in degrees.items()
    }
    title = f"test {findings.measure(entries[0])} (%)"
    charts.curves(series, title, key="mixing", across="how much a text mixes languages")
    source_of_language_ids(entries[0])


def source_of_language_ids(entry: Entry) -> None:
    language_ids = entry.result.protocol.get("language_ids", {})
    if "corpus" in (identifier := language_ids.get("identifier", {})):
        parts.note(
            f"Language ids are predicted, by a CRF trained on {corpus_name(identifier['corpus'])} "
            f"({identifier['accuracy'] or 0:.1%} right on held-out tokens)."
        )
    elif language_ids.get("scoring") == "predicted":
        parts.note("Language ids are predicted.")


def by_label(entries: list[Entry]) -> None:
    rows: dict[str, dict[str, object]] = {}
    for entry in entries:
        labels = entry.result.scores.get("by_tag", {}).get("overall", {})
        for label, part in sorted(labels.items(), key=lambda item: -item[1]["n"]):
            row = rows.setdefault(label, {"label": label, "items": part["n"]})
            row[entry.label] = percent(part, "f1")
    parts.note("The test F1 of each label, with the commonest first.")
    if rows:
        table([*rows.values()], "labels", hints=hints)


def confusions(entries: list[Entry]) -> None:
    by_key = {entry.key: entry for entry in entries}
    tree = by_key[choice("Model", by_key, "model", lambda key: by_key[key].label)].result.scores
    if not (matrix := tree.get("confusion", {}).get("overall")):
        raise parts.NothingToShow("This result keeps no confusion matrix.")
    for row in confusion_rows(tree, 1):
        parts.text(
            "Its commonest mistake takes {gold} for {predicted}: {times:,} times.".format(**row)
        )
    parts.note("A row is a gold label, and a column is what the model predicted for it on test.")
    sizes = Counter({gold: sum(counts.values()) for gold, counts in matrix.items()})
    golds = [gold for gold, _ in sizes.most_common()]
    labels = dict.fromkeys([*golds, *(label for counts in matrix.values() for label in counts)])
    rows = [{"gold label": g} | {label: matrix[g].get(label) for label in labels} for g in golds]
    table(rows, "confusions", shaded=True)


def weak_spots(entries: list[Entry]) -> None:
    parts.breakdown(entries)
    if by_token:
        parts.note(
            "The switch gap is one direction's score minus the other's. The penalty is how much "
            "worse a model does at switches than on comparable words elsewhere."
        )


def cost(entries: list[Entry]) -> None:
    timed = [(entry, training) for entry in entries if (training := entry.result.training)]
    speeds = {entry.label: training["tagging_words_per_second"] for entry, training in timed}
    points = {entry.label: (speeds.get(entry.label), 100 * entry.figure) for entry in entries}
    if timed:
        charts.against_speed(points, f"test {findings.measure(entries[0])} (%)")
    if len(timed) < len(entries):
        parts.note(
            "Outside systems and language models are not timed. Any other result without a speed "
            "gets one when it is run again."
        )
    processors = {entry.result.hardware.get("processor") for entry, _ in timed}
    if len(processors) > 1 or not all(processors):
        parts.note("Processors differ or are not recorded, so these speeds compare only roughly.")
    rows = []
    for entry, training in timed:
        # A transfer run trains once, for all the folds that it is tested on.
        models = 1 if entry.result.transfer else entry.result.protocol["folds_run"]
        rows.append(
            {"model": entry.label, "words tagged a second": speeds[entry.label]}
            | {"seconds to train a model": round(training["seconds"] / models)}
            | {f"peak MB ({place})": size for place, size in training["peak_memory_mb"].items()}
            | {name: entry.result.hardware.get(name) for name in ("device", "processor")}
        )
    if rows:
        table(rows, "cost", hints=hints)


def for_a_paper(of_task: list[Entry]) -> None:
    entries, papers = [entry for entry in of_task if not entry.result.transfer], parts.papers()
    corpora = [*dict.fromkeys(entry.result.corpus for entry in entries)]
    names = model_titles(entries) | ({PUBLISHED: "Published"} if papers.keys() & corpora else {})
    corpora = choices("Corpora in the table", corpora, "corpora", corpus_name, corpora)
    models = choices("Models in the table", names, "rows", names.__getitem__, usual_models(entries))
    side = choice("Scores", ["test", "dev"], "scores", width=120)
    chosen = [entry for entry in entries if entry.result.corpus in corpora and entry.key in models]
    if not chosen:
        raise parts.NothingToShow("Choose a model, and a corpus that it has run on.")
    published = {c: papers[c].figure for c in corpora if c in papers and PUBLISHED in models}
    paper = paper_table(chosen, models, corpora, side=side, published=published)
    table(paper.rows, "benchmark", paper.caption)
    parts.note(paper.caption)


def of_chosen(section: Callable[[list[Entry]], None]) -> Callable[[], None]:
    return lambda: section(chosen) if chosen else parts.note("Choose a model above.")


st.title("Benchmark")
everything = parts.results("benchmark")
with st.container(horizontal=True):
    resets = "corpus", "models", "corpora", "rows"
    task = choice("Task", map(parts.task_of, everything), "task", resets=resets)
    of_task = [entry for entry in everything if parts.task_of(entry) == task]
    entries = parts.of_one_corpus(of_task)
ranked, hints = parts.lead_with_the_best(entries), glossary.of_models(entries)
by_token = TASKS[entries[0].result.task].layer != "label"
chosen = parts.chart_of_chosen_models(ranked)
tabs(
    {
        "All scores": lambda: scores(entries),
        "Switches" if by_token else "Mixing": of_chosen(at_switches if by_token else by_mixing),
        "By tag" if by_token else "By label": of_chosen(by_label),
        "Confusions": lambda: confusions(ranked or entries),
        "Weak spots": of_chosen(weak_spots),
        "Cost": of_chosen(cost),
        "For a paper": lambda: for_a_paper(of_task),
        "Details": lambda: parts.details(entries),
    }
)
