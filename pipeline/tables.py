"""The tables of the results page, made from metrics/reference/."""

import re
from collections.abc import Callable, Iterable

from cscore.results.display import figure_names, tested_on, with_interval
from cscore.results.schema import Result, outcome, read_result, slices_of
from cscore.results.tables import cells_of, markdown_of
from pipeline import layout
from pipeline.published import published

Row = dict[str, str]
_TABLE = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def with_tables(page: str) -> str:
    """The page, with what stands between `<!-- table: NAME -->` and `<!-- end -->` renewed."""
    return _TABLE.sub(lambda m: m[1] + _markdown(list(_TABLES[m[2]]())) + m[3], page)


def _tagging() -> Iterable[Row]:
    figures = {corpus: own.figure for corpus, own in published().items()}
    for result in [*_results("benchmark").values(), *_results("transfer").values()]:
        source = f", trained on `{result.transfer['name']}`" if result.transfer else ""
        overall, *switches = slices_of(result.scores, most=2).items()
        predicted = " †" if result.protocol["language_ids"]["scoring"] == "predicted" else ""
        yield {
            "Corpus": f"`{result.corpus}`{predicted}",
            "Model": f"`{result.model}`{source}",
            "Tested on": tested_on(result.protocol),
            "Measure": figure_names(result.task)[result.headline],
            "Overall": with_interval(overall[1], result.headline),
            "At switches": "<br>".join(
                f"`{name}` {with_interval(part, result.headline)}" for name, part in switches
            ),
            "Published": str(figures.get(result.corpus, "")),
        }


def _self_training() -> Iterable[Row]:
    for name, result in _results("selftrain").items():
        for control, versus in (result.versus or {}).items():
            weak = versus["switch"][result.direction]
            yield {
                "Cell": f"`{name}`",
                "Against": f"`{control}`",
                "Overall": with_interval(versus["overall"], result.headline, signed=True),
                "Weak direction": f"`{result.direction}` "
                + with_interval(weak, result.headline, signed=True),
                "There it is": outcome(weak[f"{result.headline}_ci"]),
            }


def _entailment() -> Iterable[Row]:
    for result in _results("entail").values():
        yield {
            "Model": f"`{result.model}`",
            "Tested on": f"{tested_on(result.protocol)}, {result.split}",
            "Accuracy": with_interval(result.scores["overall"], "accuracy"),
        }


def _results(section: str) -> dict[str, Result]:
    return {p.stem: read_result(p) for p in sorted((layout.REFERENCE / section).glob("*.json"))}


def _markdown(rows: list[Row]) -> str:
    return markdown_of(cells_of(rows)) if rows else ""


_TABLES: dict[str, Callable[[], Iterable[Row]]] = {
    "tagging": _tagging,
    "self_training": _self_training,
    "entailment": _entailment,
}
