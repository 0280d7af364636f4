"""Plotly charts. Plotly reads some HTML in its labels, so each is escaped."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from itertools import cycle, product
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from cscore.evaluation.scores import Estimate, Slice
from dashboard.colours import SERIES

# The slice of a scores object at each place on an axis.
Places = Mapping[str, Slice]
Colouring = Callable[[str], str]
_SHAPES = ("circle", "diamond", "square", "triangle-up", "x")


def intervals(
    series: Mapping[str, Places],
    figure: str,
    title: str,
    *,
    key: str,
    joined: bool = False,
    colour: Colouring | None = None,
    across: str = "",
) -> None:
    """Points with error bars. Bars from a cut axis would exaggerate small differences."""
    chart, extent = go.Figure(), []
    for (name, places), spare in zip(series.items(), cycle(SERIES)):
        names, values, errors, bounds = _points(places, figure)
        extent += bounds
        chart.add_scatter(
            name=_plain(name),
            x=names,
            y=values,
            error_y=errors,
            mode="lines+markers" if joined else "markers",
            marker={"color": colour(name) if colour else spare, "size": 10},
            hovertemplate="%{x}: %{y:.1f}",
        )
    chart.update_layout(
        scattermode="group",
        scattergap=0.6,
        showlegend=len(series) > 1,
        xaxis={"type": "category", "title": across},
        # Grouped points would start the axis at zero, where no interval can be read.
        yaxis={
            "title": f"{title} (%)",
            "range": [min(extent, default=0) - 1, max(extent, default=100) + 1],
        },
    )
    _show(chart, key)


def ranking(
    places: Places,
    figure: str,
    title: str,
    *,
    key: str,
    folds: Mapping[str, Sequence[float]] | None = None,
    line: tuple[float, str] | None = None,
) -> None:
    """A row for each place, with a faint mark for each of its `folds`."""
    chart = go.Figure()
    names, values, errors, _ = _points(places, figure)
    chart.add_scatter(
        x=values,
        y=names,
        error_x=errors,
        mode="markers",
        marker={"color": SERIES[0], "size": 10},
        hovertemplate="%{y}: %{x:.1f}<extra></extra>",
    )
    marks = [(_plain(name), 100 * x) for name, own in (folds or {}).items() for x in own]
    chart.add_scatter(
        x=[x for _, x in marks],
        y=[name for name, _ in marks],
        mode="markers",
        marker={"color": "#888888", "symbol": "line-ns-open", "size": 9},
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
    chart.update_layout(
        showlegend=False,
        xaxis={"title": f"{title} (%)", "showgrid": True},
        yaxis={"type": "category", "autorange": "reversed"},
    )
    _show(chart, key, height=110 + 28 * len(names))


def heat_map(rows: Mapping[str, Mapping[str, tuple[float | None, str]]], *, key: str) -> None:
    """Each cell has the points that it is behind the best, which give its shade, and its text."""
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    cells = [[row.get(name, (None, "not run")) for name in columns] for row in rows.values()]
    chart = go.Figure()
    chart.add_heatmap(
        z=[[behind for behind, _ in row] for row in cells],
        colorscale=[[0, "rgba(143,118,219,.42)"], [1, "rgba(143,118,219,.04)"]],
        zmin=0,
        zmax=10,
        xgap=3,
        ygap=3,
        showscale=False,
        hoverongaps=False,
        hovertemplate="%{z:.1f} points behind the best<extra></extra>",
    )
    notes = [
        {"x": x, "y": y, "text": _plain(text).replace(", ", "<br>"), "showarrow": False}
        | {"opacity": 0.45 if text == "not run" else 1}
        for y, row in enumerate(cells)
        for x, (_, text) in enumerate(row)
    ]
    chart.update_layout(
        annotations=notes,
        font={"size": 13},
        xaxis=_ticks(columns) | {"side": "top", "range": [-0.5, len(columns) - 0.5]},
        yaxis=_ticks(list(rows)) | {"range": [len(rows) - 0.5, -0.5]},
    )
    _show(chart, key, height=60 + 46 * len(rows))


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


def _ticks(names: list[str]) -> dict[str, Any]:
    texts = [*map(_plain, names)]
    return {"tickvals": [*range(len(names))], "ticktext": texts, "showgrid": False} | {
        "zeroline": False,
        "fixedrange": True,
    }


def _plain(label: str) -> str:
    return escape(label, quote=False)


def _show(chart: go.Figure, key: str, height: int = 340) -> None:
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom"}
    chart.update_layout(height=height, margin={"t": 30, "b": 10}, legend=legend)
    st.plotly_chart(chart, key=key, config={"displaylogo": False})
