"""The tables of the results page, made from metrics/reference/."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from statistics import mean
from typing import Any

from cscore.results.display import figure_names, outcome, tested_on, with_interval
from cscore.results.pairing import paired
from cscore.results.runs import BIASED, DIALOGUE, HYPOTHESIS_ONLY, LEAK
from cscore.results.schema import Result, read_result, slices_of
from cscore.results.tables import cells_of, markdown_of
from cscore.text.switch_points import reverse
from pipeline import layout
from pipeline.published import published

Row = dict[str, str]
_TABLE = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
# Each row of Table 2 is set against mBERT, or against the model of which it changes one thing.
_BASELINE = "mbert_uncased"
_VARIANT_OF = {
    "bytecnn_minilm": "minilm",
    "bytecnn_input": "bytecnn_minilm",
    "bytecnn_output": "bytecnn_minilm",
}


def with_tables(page: str) -> str:
    """The page, with what stands between `<!-- table: NAME -->` and `<!-- end -->` renewed."""
    return _TABLE.sub(lambda m: m[1] + _markdown(list(_TABLES[m[2]]())) + m[3], page)


def _tagging() -> Iterable[Row]:
    figures = {corpus: own.figure for corpus, own in published().items()}
    for result in [*_results("benchmark").values(), *_results("transfer").values()]:
        if _in_table_2(result):
            continue
        source = f", trained on `{result.transfer['name']}`" if result.transfer else ""
        predicted = " †" if result.protocol["language_ids"]["scoring"] == "predicted" else ""
        yield {
            "Corpus": f"`{result.corpus}`{predicted}",
            "Model": f"`{result.model}`{source}",
            "Tested on": tested_on(result.protocol),
            "Measure": figure_names(result.task)[result.headline],
            **_overall_and_switches(result.scores, result.headline),
            "Published": str(figures.get(result.corpus, "")),
        }


def _encoders() -> Iterable[Row]:
    """The first column of Table 2 in Chopra et al."""
    papers = published()
    rows = {own.model: own for own in _results("benchmark").values() if _in_table_2(own)}
    for result in rows.values():
        paper, base = papers.get(result.corpus), rows.get(_VARIANT_OF.get(result.model, _BASELINE))
        yield {
            "Model": f"`{result.model}`",
            "Tested on": tested_on(result.protocol),
            "Dev": _bare(result.training or {}, "dev"),
            **_overall_and_switches(result.scores, result.headline),
            "Paired difference": _against(result, base) if base else "",
            "Published": str(paper.models.get(result.model, "")) if paper else "",
        }
        if given := result.scores_with_given_ids:
            yield {"Model": "with gold language ids"} | _overall_and_switches(
                given, result.headline
            )


def _against(result: Result, base: Result) -> str:
    if result is base or result.protocol["folds_run"] != base.protocol["folds_run"]:
        return ""
    gain = with_interval(paired(base, result)["overall"], result.headline, signed=True)
    return f"{gain}<br>from `{base.model}`"


def _in_table_2(result: Result) -> bool:
    plain = result.settings["kind"] == "encoder" and result.model != "best"
    return plain and result.corpus == "enhi_tw_pos" and not result.transfer


def _overall_and_switches(scores: dict[str, Any], figure: str) -> Row:
    (_, overall), *switches = slices_of(scores, most=2).items()
    return {
        "Overall": with_interval(overall, figure),
        "At switches": "<br>".join(f"`{n}` {with_interval(part, figure)}" for n, part in switches),
    }


def _self_training() -> Iterable[Row]:
    """Table 3 of Chopra et al., with the paired differences."""
    for name, result in _results("selftrain").items():
        cell = f"`{name}`<br>{tested_on(result.protocol)}"
        yield {"Cell": cell, "Arm": BIASED} | _weak_and_overall(result, result.scores)
        for control, versus in (result.versus or {}).items():
            own = (result.selftrain or {}).get("controls", {}).get(control)
            gains = {"overall": versus["overall"], "weak": versus["switch"][result.direction]}
            yield (
                {"Arm": control}
                | (_weak_and_overall(result, own) if own else {})
                | {
                    f"Biased minus this, {where}": with_interval(part, result.headline, signed=True)
                    + f", {outcome(part[f'{result.headline}_ci'])}"
                    for where, part in gains.items()
                }
            )
        if teacher := (result.selftrain or {}).get("annotator_scores"):
            yield {"Arm": "the annotator itself"} | _weak_and_overall(result, teacher)


def _rounds() -> Iterable[Row]:
    """Their Table 5. Sizes and dev scores are means over the folds."""
    for name, result in _results("selftrain").items():
        record = result.selftrain or {}
        folds = [fold[BIASED] for fold in record["folds"]]
        for number, scores in enumerate(record["test_by_round"][BIASED]):
            steps = [fold["rounds"][number] for fold in folds]
            yield {
                "Cell": "" if number else f"`{name}`",
                "Round": str(number),
                "Added": f"{mean(step['added'] for step in steps):,.0f}",
                "Dev": f"{100 * mean(step['dev'] or 0 for step in steps):.1f}",
                "Folds that keep it": str(sum(fold["kept"] == number for fold in folds)),
            } | _weak_and_overall(result, scores)


def _growth() -> Iterable[Row]:
    """Their Figure 1. Counts are means over the folds."""
    for name, result in _results("selftrain").items():
        directions = list(slices_of(result.scores, most=2))[1:]
        for number, point in enumerate((result.selftrain or {}).get("growth", [])):
            yield {
                "Cell": "" if number else f"`{name}`",
                "Labelled sentences": f"{point['sentences']:,}",
                "Their switches": "<br>".join(
                    f"`{d}` {point['switches'][d]:,}" for d in directions
                ),
            } | _overall_and_switches(point["scores"], result.headline)


def _weak_and_overall(result: Result, scores: dict[str, Any]) -> Row:
    weak = result.direction or ""
    return {"Overall": _bare(scores["overall"], result.headline)} | {
        title: f"`{name}` {_bare(scores['switch'][name], result.headline)}"
        for title, name in (("Weak direction", weak), ("Reverse", reverse(weak)))
    }


def _entailment(*, techniques: bool) -> Iterable[Row]:
    for result in _results("entail").values():
        if (result.settings["kind"] == "pair") != techniques:
            continue
        facts, versus = result.entailment or {}, (result.versus or {}).get(DIALOGUE)
        probe = facts.get("role_swap", {})
        yield {
            "Model": f"`{result.model}`",
            "Tested on": f"{tested_on(result.protocol)}, {result.split}",
            "Accuracy": with_interval(result.scores["overall"], "accuracy"),
            **({} if techniques else {"Fold sd": _bare(facts, "sd")}),
            "Macro-F1": _bare(result.scores["overall"], "f1"),
            "Minus `dialogue`": with_interval(versus["overall"], "accuracy", signed=True)
            if versus
            else "",
            "Role swaps": _bare(probe.get("swapped", {}), "accuracy"),
            "Their originals": _bare(probe.get("originals", {}), "accuracy"),
        }


def _controls() -> Iterable[Row]:
    for result in _results("entail").values():
        if result.model == DIALOGUE and result.entailment:
            yield {"Split": str(result.split)} | {
                title: with_interval(result.entailment["controls"][name]["overall"], "accuracy")
                for title, name in (("Leak", LEAK), ("Hypothesis only", HYPOTHESIS_ONLY))
            }


def _bare(part: dict[str, Any], name: str) -> str:
    return "" if part.get(name) is None else f"{100 * part[name]:.1f}"


def _results(section: str) -> dict[str, Result]:
    return {p.stem: read_result(p) for p in sorted((layout.REFERENCE / section).glob("*.json"))}


def _markdown(rows: list[Row]) -> str:
    return markdown_of(cells_of(rows)) if rows else ""


_TABLES: dict[str, Callable[[], Iterable[Row]]] = {
    "tagging": _tagging,
    "encoders": _encoders,
    "self_training": _self_training,
    "rounds": _rounds,
    "growth": _growth,
    "entailment": partial(_entailment, techniques=False),
    "techniques": partial(_entailment, techniques=True),
    "controls": _controls,
}
