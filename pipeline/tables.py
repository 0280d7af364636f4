"""The tables of the results page, made from metrics/reference/."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cscore.data.records import LAYER_OF
from cscore.evaluation.scores import Scores, slices_of
from cscore.experiments.runs import BIASED, DIALOGUE, HYPOTHESIS_ONLY, LEAK, NONE, PLAIN
from cscore.models.presets import definition
from cscore.results.display import outcome, tested_on, with_interval
from cscore.results.pairing import paired
from cscore.results.schema import Result, read_result, was_used
from cscore.results.tables import as_markdown
from pipeline import layout
from pipeline.published import published

MarkdownRow = dict[str, str]
_TABLE = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_TUNED = "tuned"
# Each row of Table 2 is set against this one.
_BASELINE = "mbert_uncased"


def with_tables(page: str) -> str:
    """The page, with what stands between `<!-- table: NAME -->` and `<!-- end -->` renewed."""
    return _TABLE.sub(lambda m: m[1] + _markdown(list(_TABLES[m[2]]())) + m[3], page)


def _tagging() -> Iterable[MarkdownRow]:
    for result in [*_results("benchmark").values(), *_results("transfer").values()]:
        if result.task in LAYER_OF and not (_in_table_2(result) or _is_other_system(result)):
            yield (
                _first_columns(result)
                | _overall_and_switches(result.scores, result.headline)
                | _published(result)
                | _cost(result)
            )
            if given := result.scores_with_given_sources:
                told = {"Model": f"`{result.model}`, given the sources", "Dev": ""}
                row = _first_columns(result) | told | _overall_and_switches(given, result.headline)
                yield row | _published(result) | dict.fromkeys(_cost(result), "")


def _classification() -> Iterable[MarkdownRow]:
    for result in _results("benchmark").values():
        if result.task not in LAYER_OF and not _is_other_system(result):
            overall, mixing = result.scores["overall"], result.scores["by_mixing"]
            yield (
                _first_columns(result)
                | {
                    "Weighted F1": with_interval(overall, "f1_weighted"),
                    "Macro-F1": _figure(overall, "f1"),
                    "Accuracy": _figure(overall, "accuracy"),
                    "By mixing": ", ".join(
                        f"{n} {_figure(p, result.headline)}" for n, p in mixing.items() if p["n"]
                    ),
                }
                | _published(result)
                | _cost(result)
            )


def _systems() -> Iterable[MarkdownRow]:
    """Outside systems and language models, each against `fast` on the same items."""
    results = _results("benchmark").values()
    fast = {
        (result.data["sha256"], result.protocol["folds_run"]): result
        for result in results
        if result.settings["kind"] == definition("fast", result.task)["kind"]
    }
    for result in filter(_is_other_system, results):
        base = fast.get((result.data["sha256"], result.protocol["folds_run"]), result)
        gain = None if base is result else paired(base, result)["overall"]
        yield (
            _first_columns(result)
            | _overall_and_switches(result.scores, result.headline)
            | {"Paired difference": _against(result, base)}
            | {"Verdict": outcome(gain, result.headline) if gain else ""}
        )


def _is_other_system(result: Result) -> bool:
    return bool(result.outside) or "limit" in result.protocol or result.settings["kind"] == "llm"


def _first_columns(result: Result) -> MarkdownRow:
    source = f", trained on `{result.transfer['name']}`" if result.transfer else ""
    predicted = " †" if result.protocol["language_ids"]["scoring"] == "predicted" else ""
    return {
        "Corpus": f"`{result.corpus}`{predicted}",
        "Model": f"`{result.model}`{source}",
        "Tested on": tested_on(result.protocol),
        "Dev": _dev(result),
    }


def _dev(result: Result) -> str:
    return _figure(result.dev["overall"], result.headline) if result.dev else ""


def _cost(result: Result) -> MarkdownRow:
    speed = result.training["tagging_words_per_second"] if result.training else None
    return {"Minutes": _minutes(result), "Words a second": f"{speed:,}" if speed else ""}


def _minutes(result: Result) -> str:
    return f"{result.seconds / 60:.1f}"


def _published(result: Result) -> MarkdownRow:
    return {"Published": str(paper.figure) if (paper := published().get(result.corpus)) else ""}


def _encoders() -> Iterable[MarkdownRow]:
    """The first column of Table 2 in Chopra et al."""
    papers = published()
    rows = {
        result.model: result for result in _results("benchmark").values() if _in_table_2(result)
    }
    for result in rows.values():
        paper, base = papers.get(result.corpus), rows.get(_BASELINE)
        yield {
            "Model": f"`{result.model}`",
            "Dev": _dev(result),
            **_overall_and_switches(result.scores, result.headline),
            "Paired difference": _against(result, base) if base else "",
            "Published": str(paper.models.get(result.model, "")) if paper else "",
            **_cost(result),
        }


def _against(result: Result, base: Result) -> str:
    if result is base or result.protocol["folds_run"] != base.protocol["folds_run"]:
        return ""
    gain = with_interval(paired(base, result)["overall"], result.headline, signed=True)
    return f"{gain}<br>from `{base.model}`"


def _in_table_2(result: Result) -> bool:
    plain = result.settings["kind"] == "encoder" and not result.settings.get("lexical")
    return plain and result.corpus == "enhi_tw_pos" and not result.transfer


def _overall_and_switches(scores: Scores, figure: str) -> MarkdownRow:
    (_, overall), *switches = slices_of(scores, most=2).items()
    return {
        "Overall": with_interval(overall, figure),
        "At switches": "<br>".join(f"`{n}` {with_interval(part, figure)}" for n, part in switches),
    }


def _self_training() -> Iterable[MarkdownRow]:
    """Table 3 of Chopra et al., as paired differences: of the kept rounds, and of the last."""
    for name, result in _results("selftrain").items():
        record = result.selftrain
        assert record and result.versus and result.direction
        kept = " ".join(str(fold[BIASED]["kept"]) for fold in record["folds"])
        weak, figure = result.direction, result.headline
        scores = result.scores, record["test_by_round"][BIASED][-1]
        rows = [(f"kept: {kept}", scores[0], result.versus if was_used(record) else None)]
        if (last := record.get("last_versus")) and last != rows[0][2]:
            rows.append(("last", scores[1], last))
        for rounds, tested, versus in rows:
            yield {
                "Cell": f"`{name}`",
                "Round": rounds,
                "Overall": _figure(tested["overall"], figure),
                "Weak direction": f"`{weak}` {_figure(tested['switch'][weak], figure)}",
                "Minus none, overall": _gain(versus, NONE, "overall", figure),
                "Minus none, weak": _gain(versus, NONE, weak, figure),
                "Minus plain, weak": _gain(versus, PLAIN, weak, figure),
                "Minutes": _minutes(result),
            }


def _gain(versus: Mapping[str, Scores] | None, control: str, where: str, figure: str) -> str:
    if not versus:
        return "not used"
    return with_interval(slices_of(versus[control])[where], figure, signed=True)


def _entailment() -> Iterable[MarkdownRow]:
    rows = _results("entail")
    for result in rows.values():
        if result.settings["kind"] != "pair":
            base = rows[f"{result.corpus}-{DIALOGUE}"]
            versus = None if result is base else paired(base, result)
            yield {"Split": str(result.split)} | _entailment_row(result, DIALOGUE, versus)


def _techniques() -> Iterable[MarkdownRow]:
    """Each fine-tuned model on the grouped folds, against the base of the techniques."""
    rows = {
        result.model: result for result in _results("entail").values() if result.corpus == "csnli"
    }
    for result in rows.values():
        if result.model.startswith(_TUNED):
            versus = None if result.model == _TUNED else paired(rows[_TUNED], result)
            yield _entailment_row(result, _TUNED, versus)


def _fine_tuned() -> Iterable[MarkdownRow]:
    """The encoders of Chakravarthy et al."""
    for result in _results("entail").values():
        if result.settings["kind"] == "pair" and not result.model.startswith(_TUNED):
            paper = published().get(result.corpus)
            yield {
                "Split": str(result.split),
                "Model": f"`{result.model}`",
                "Dev": _dev(result),
                "Accuracy": with_interval(result.scores["overall"], "accuracy"),
                "Minus `dialogue`": _gain(result.versus, DIALOGUE, "overall", "accuracy"),
                "Published": str(paper.models.get(result.model, "")) if paper else "",
                **_cost(result),
            }


def _entailment_row(result: Result, base: str, versus: Scores | None) -> MarkdownRow:
    facts, gain = result.entailment or {}, "failed" if result.failed else ""
    if versus and not result.failed:
        part = versus["overall"]
        gain = f"{with_interval(part, 'accuracy', signed=True)}<br>{outcome(part, 'accuracy')}"
    return {
        "Model": f"`{result.model}`",
        "Dev": _dev(result),
        "Accuracy": with_interval(result.scores["overall"], "accuracy"),
        f"Minus `{base}`": gain,
        "Role swaps": _figure(facts["role_swap"]["swapped"], "accuracy"),
        "Their originals": _figure(facts["role_swap"]["originals"], "accuracy"),
        "Everyday": _figure(facts.get("everyday", {}).get("overall", {}), "accuracy"),
        "Minutes": _minutes(result),
    }


def _everyday() -> Iterable[MarkdownRow]:
    for result in _results("entail").values():
        parts = (result.entailment or {}).get("everyday")
        is_main = result.settings["kind"] != "pair" or result.model == _TUNED
        if parts and result.corpus == "csnli" and is_main:
            yield {"Model": f"`{result.model}`"} | {
                name.title(): (with_interval if name == "overall" else _figure)(part, "accuracy")
                for name, part in parts.items()
            }


def _controls() -> Iterable[MarkdownRow]:
    for result in _results("entail").values():
        if result.model == DIALOGUE and result.entailment:
            yield {"Split": str(result.split)} | {
                title: with_interval(result.entailment["controls"][name]["overall"], "accuracy")
                for title, name in (("Leak", LEAK), ("Hypothesis only", HYPOTHESIS_ONLY))
            }


def _figure(part: Mapping[str, Any], name: str) -> str:
    """A figure in percent, without its interval."""
    return "" if part.get(name) is None else f"{100 * part[name]:.1f}"


def _results(section: str) -> dict[str, Result]:
    return {p.stem: read_result(p) for p in sorted((layout.REFERENCE / section).glob("*.json"))}


def _markdown(rows: list[MarkdownRow]) -> str:
    return as_markdown(rows, raw=True) if rows else ""


_TABLES: dict[str, Callable[[], Iterable[MarkdownRow]]] = {
    "tagging": _tagging,
    "encoders": _encoders,
    "self_training": _self_training,
    "classification": _classification,
    "systems": _systems,
    "entailment": _entailment,
    "fine_tuned": _fine_tuned,
    "techniques": _techniques,
    "everyday": _everyday,
    "controls": _controls,
}
