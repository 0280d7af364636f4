"""Plotly charts. Plotly reads some HTML in its labels, so each is escaped."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import cycle, product
from textwrap import wrap
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from cscore.evaluation.scores import Estimate, Slice
from dashboard.colours import SERIES

# The slice of a scores object at each place on an axis.
Places = Mapping[str, Slice]
Colouring = Callable[[str], str]
_SHAPES = ("circle", "diamond", "square", "triangle-up", "x")
_NAME_WIDTH = 24


def curves(
    series: Mapping[str, Places],
    figure: str,
    title: str,
    *,
    key: str,
    across: str,
    order: Sequence[str] = (),
    colour: Colouring | None = None,
) -> None:
    """Joined points with error bars. Bars from a cut axis would exaggerate small differences."""
    chart, extent = go.Figure(), []
    for (name, places), spare in zip(series.items(), cycle(SERIES)):
        names, values, errors, bounds = _points(places, figure)
        extent += bounds
        chart.add_scatter(
            name=_plain(name),
            x=names,
            y=values,
            error_y=errors,
            mode="lines+markers",
            marker={"color": colour(name) if colour else spare, "size": 10},
            hovertemplate="%{x}: %{y:.1f}",
        )
    chart.update_layout(
        scattermode="group",
        scattergap=0.6,
        showlegend=len(series) > 1,
        xaxis={"type": "category", "title": _plain(across), "categoryarray": [*map(_plain, order)]},
        yaxis=_scores_axis(title, extent),
    )
    _show(chart, key)


def ranking(
    series: Mapping[str, Places],
    figure: str,
    title: str,
    *,
    key: str,
    colour: Colouring | None = None,
    folds: Mapping[str, Sequence[float]] | None = None,
    line: tuple[float, str] | None = None,
) -> None:
    """A row for each place, with a point for each series and a faint mark for each of `folds`."""
    chart, extent = go.Figure(), [line[0]] if line else []
    rows = list(dict.fromkeys(place for places in series.values() for place in places))
    for number, ((name, places), spare) in enumerate(zip(series.items(), cycle(SERIES))):
        names, values, errors, bounds = _points(places, figure)
        extent += bounds
        shift = (number + 1) / (len(series) + 1) - 0.5
        chart.add_scatter(
            name=_plain(name),
            x=values,
            y=[[*map(_plain, rows)].index(own) + shift for own in names],
            text=names,
            error_x=errors | {"width": 0},
            mode="markers",
            marker={"color": colour(name) if colour else spare, "size": 9},
            hovertemplate="%{text}: %{x:.1f}",
        )
    marks = [(rows.index(name), 100 * x) for name, own in (folds or {}).items() for x in own]
    chart.add_scatter(
        x=[x for _, x in marks],
        y=[row for row, _ in marks],
        mode="markers",
        marker={"color": "#888888", "symbol": "line-ns-open", "size": 9},
        showlegend=False,
        hovertemplate="one fold: %{x:.1f}<extra></extra>",
    )
    if line:
        chart.add_vline(
            line[0],
            line_dash="dot",
            line_color="grey",
            annotation_text=line[1],
            annotation_position="top",
        )
    # Names are wrapped, or they would leave a phone no room for the points.
    names = ["<br>".join(map(_plain, wrap(row, _NAME_WIDTH))) for row in rows]
    chart.update_layout(
        showlegend=len(series) > 1,
        xaxis=_scores_axis(title, extent + [x for _, x in marks]),
        yaxis={"tickvals": [*range(len(rows))], "ticktext": names, "showgrid": False}
        | {"range": [len(rows) - 0.5, -0.5], "zeroline": False},
    )
    _show(chart, key, height=120 + 42 * len(rows))


def against_speed(points: Mapping[str, tuple[float, float]], title: str, *, key: str) -> None:
    """Each point has words a second and a score in percent. Labels on near points would overlap."""
    chart, marks = go.Figure(), cycle(product(_SHAPES, SERIES))
    for (name, (speed, score)), (shape, colour) in zip(points.items(), marks, strict=False):
        chart.add_scatter(
            x=[speed],
            y=[score],
            name=_plain(name),
            mode="markers",
            marker={"color": colour, "symbol": shape, "size": 11},
            hovertemplate="%{fullData.name}: %{y:.1f} at %{x:,.0f} words/s<extra></extra>",
        )
    chart.update_layout(
        showlegend=True,
        xaxis={"type": "log", "title": "words tagged a second", "tickformat": "~s"},
        yaxis={"title": f"{title} (%)"},
    )
    _show(chart, key, height=400)


def counts(values: Mapping[str, int], *, key: str, colour: Colouring | None = None) -> None:
    chart = go.Figure()
    chart.add_bar(
        x=list(values.values()),
        y=[*map(_plain, values)],
        orientation="h",
        marker={"color": [*map(colour, values)] if colour else SERIES[4]},
        texttemplate="%{x:,}",
        textposition="outside",
        hoverinfo="skip",
    )
    chart.update_layout(
        xaxis={"visible": False, "range": [0, 1.3 * max(values.values(), default=1)]},
        yaxis={"type": "category", "autorange": "reversed"},
    )
    _show(chart, key, height=45 + 26 * len(values))


def _points(
    places: Places, figure: str
) -> tuple[list[str], list[float], dict[str, Any], list[float]]:
    """Names, values, error bars and all bounds."""
    estimates = ((place, *Estimate.of(part, figure)) for place, part in places.items())
    scored = {place: (x, ends or [x, x]) for place, x, ends in estimates if x is not None}
    values = [100 * x for x, _ in scored.values()]
    bounds = [[100 * end for end in ends] for _, ends in scored.values()]
    errors = {
        "array": [high - y for y, (_, high) in zip(values, bounds, strict=True)],
        "arrayminus": [y - low for y, (low, _) in zip(values, bounds, strict=True)],
    }
    return [*map(_plain, scored)], values, errors, [b for pair in bounds for b in pair]


def _scores_axis(title: str, extent: list[float]) -> dict[str, Any]:
    """Grouped points would start it at zero, where no interval can be read."""
    ends = [min(extent, default=0) - 1, max(extent, default=100) + 1]
    return {"title": f"{title} (%)", "range": ends, "showgrid": True}


def _plain(label: str) -> str:
    return escape(label, quote=False)


def _show(chart: go.Figure, key: str, height: int = 340) -> None:
    # The camera's button stands above any legend.
    margin = {"t": 56 if chart.layout.showlegend else 30, "b": 10}
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom"}
    # Dragging would zoom where a phone's visitor means to scroll.
    chart.update_layout(height=height, margin=margin, legend=legend, dragmode=False)
    saving = {
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"format": "svg", "filename": key},
    }
    st.plotly_chart(chart, key=key, config=saving | {"displaylogo": False})
