"""What the stored results show, in plain sentences."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from cscore.evaluation.scores import Slice, slices_of
from cscore.experiments.runs import LEAK, NONE, PLAIN
from cscore.results.display import outcome, percent, tested_on
from cscore.results.ranking import REFERENCE, Entry, items_of, ranked_on, rankings
from cscore.results.schema import was_used
from cscore.tasks.table import TASKS
from dashboard.glossary import direction_in_words
from pipeline.published import Published

LEAKY_SPLITS = ("official", "random")


def measure(entry: Entry) -> str:
    return TASKS[entry.result.task].figures[entry.result.headline]


def in_rank_order(entries: Sequence[Entry]) -> list[Entry]:
    """The runs of one corpus that have not failed, with the best of the fullest test first."""
    return [entry for ranking in rankings(entries) for entry in ranking]


def standing(entries: Sequence[Entry]) -> str:
    """The user's best run on one corpus, beside the best reference run."""
    ranked = in_rank_order(entries)
    yours = [entry for entry in ranked if entry.origin != REFERENCE]
    reference = [entry for entry in ranked if entry.origin == REFERENCE]
    differ = len({items_of(runs[0].result) for runs in (yours, reference) if runs}) > 1

    def scores(runs: list[Entry], one: str, several: str) -> str:
        best = runs[0]
        name = best.model + (f" ({', '.join(best.caveats)})" if best.caveats else "")
        where = f" on {tested_on(best.result.protocol)}" if differ else ""
        return (
            f"{(several if runs[1:] else one).format(name)} scores {100 * best.figure:.1f}{where}."
        )

    sentences = []
    if yours:
        sentences.append(scores(yours, "Your {}", "Your best model, {},"))
    if reference:
        sentences.append(scores(reference, "The reference {}", "The best reference model, {},"))
    return " ".join(sentences) or "Every run has failed."


def method(entries: Sequence[Entry]) -> str:
    """What the figures of `standing` are, and how its runs were chosen."""
    ranking, *others = rankings(entries) or [[entries[0]]]
    first = ranking[0]
    text = f"Scores are test {measure(first)} in percent, on “{first.corpus}”"
    text += f" ({tested_on(first.result.protocol)})."
    if ranking[1:]:
        text += f" The {len(ranking)} runs on those items are ranked by their "
        text += f"{ranked_on(ranking)} scores."
    if others:
        text += " Runs on other folds or data are ranked apart."
    return text


def at_switches(entry: Entry) -> str:
    slices = [*slices_of(entry.result.scores, most=2).items()][1:]
    figures = {where: percent(part, entry.result.headline).value for where, part in slices}
    told = [f"{x:.1f} {direction_in_words(where)}" for where, x in figures.items() if x is not None]
    if not told:
        return ""
    return f"Where the language switches, {entry.model} scores {', and '.join(told)}."


def gain(trial: Entry, control: str, where: str = "overall") -> Slice | None:
    """Self-training's paired difference from a control, unless it was not used."""
    result = trial.result
    if not (result.selftrain and was_used(result.selftrain) and result.versus):
        return None
    return slices_of(result.versus[control]).get(where)


def has_teacher(trial: Entry) -> bool:
    """Whether its annotator is another model. In the paper, it is the model's own kind."""
    record = cast(Mapping[str, Any], trial.result.selftrain)
    return bool(record.get("settings", {}).get("annotator"))


def self_training(trials: Sequence[Entry]) -> str:
    def wins(group: Sequence[Entry], control: str, *, at_switch: bool = False) -> list[float]:
        gains = []
        for trial in group:
            where = (trial.result.direction or "") if at_switch else "overall"
            part, headline = gain(trial, control, where), trial.result.headline
            if part and outcome(part, headline) == "better":
                gains.append(percent(part, headline).value or 0)
        return gains

    def count(gains: list[float], group: Sequence[Entry]) -> str:
        return f"{len(gains)} of {len(group)} trial{'s' if group[1:] else ''}"

    sentences = []
    for start, group in (
        ("With the recipe of Chopra et al.", [trial for trial in trials if not has_teacher(trial)]),
        ("With another model as the teacher", [*filter(has_teacher, trials)]),
    ):
        if group:
            gains = wins(group, NONE)
            ends = dict.fromkeys(f"{x:.1f}" for x in (min(gains), max(gains))) if gains else {}
            by = f", by {' to '.join(ends)} points" if gains else ""
            sentences.append(f"{start}, self-training helped in {count(gains, group)}{by}.")
    biased = count(wins(trials, PLAIN, at_switch=True), trials)
    return f"{' '.join(sentences)} Favouring the weakest switch beat a random choice in {biased}."


def distinct_trials(entries: Sequence[Entry]) -> list[Entry]:
    """A run of the user's replaces the reference run of its name. The sample's count only if
    there are no others."""
    trials = [entry for entry in entries if entry.result.kind == "selftrain"]
    trials = [trial for trial in trials if not trial.result.sample] or trials
    yours = {trial.path.stem for trial in trials if trial.origin != REFERENCE}
    return [t for t in trials if t.origin != REFERENCE or t.path.stem not in yours]


def leak(entries: Sequence[Entry], papers: Mapping[str, Published]) -> str:
    """What the control that reads no hypothesis scores on the official split, if that was run."""
    for entry in entries:
        control = (entry.result.entailment or {}).get("controls", {}).get(LEAK)
        if control and entry.result.split == "official":
            figure = percent(control["overall"], "accuracy").value
            paper = papers.get(entry.result.corpus)
            return (
                f"In the official split, test dialogues are also in training, and a rule that "
                f"never reads the statement scores {figure:.1f}."
                + (f" The published figure there is {paper.figure}." if paper else "")
            )
    return ""
