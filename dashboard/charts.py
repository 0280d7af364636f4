"""Plotly charts. Plotly reads some HTML in its labels, so each is escaped."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from html import escape
from itertools import cycle, product
from textwrap import wrap
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from cscore.data.drawing import of_language
from cscore.results.tables import Number

# Each series has a figure at each place on an axis.
Series = Mapping[str, Mapping[str, Number]]
# Paul Tol's colours stand for everything but languages.
COLOURS = ("#8877DD", "#44AA99", "#CC6677", "#999933", "#AA4499", "#888888")
_SHAPES = ("circle", "diamond", "square", "triangle-up", "x")
_NAME_WIDTH = 22
_GRID, _CLEAR = "rgba(136,136,136,.25)", "rgba(0,0,0,0)"
_AXIS = {"automargin": True, "gridcolor": _GRID, "zeroline": False, "title_font_size": 13}


def colour_of(name: str, otherwise: str = COLOURS[0]) -> str:
    """A switch direction has the colour of the language that it switches to."""
    _, arrow, language = name.partition(">")
    return of_language(language) if arrow else otherwise


def curves(series: Series, title: str, *, key: str, across: str, order: Sequence[str] = ()) -> None:
    """Joined points with error bars. Bars from a cut axis would exaggerate small differences."""
    chart = go.Figure()
    for (name, figures), colour in zip(series.items(), cycle(COLOURS)):
        scored = _scored(figures)
        chart.add_scatter(
            name=_plain(name),
            x=[*map(_plain, scored)],
            y=[figure.value for figure in scored.values()],
            error_y=_error_bars(scored.values()),
            mode="lines+markers",
            marker={"color": colour_of(name, colour), "size": 9},
            hovertemplate="%{x}: %{y:.1f}",
        )
    chart.update_layout(
        scattermode="group",
        scattergap=0.6,
        showlegend=len(series) > 1,
        xaxis={"type": "category", "title": _plain(across), "showgrid": False}
        | {"categoryarray": [*map(_plain, order)]},
        yaxis=_scores_axis(title, series),
    )
    _show(chart, key, height=340)


def ranking(
    series: Series,
    title: str,
    *,
    key: str,
    bold: Collection[str] = (),
    hints: Mapping[str, str] | None = None,
    line: tuple[float, str] | None = None,
) -> None:
    """A row for each place, with a point for each series. The first series shows its values."""
    chart = go.Figure()
    rows = [*dict.fromkeys(row for figures in series.values() for row in figures)]
    for number, ((name, figures), colour) in enumerate(zip(series.items(), cycle(COLOURS))):
        scored, shift = _scored(figures), 0.18 * (number - (len(series) - 1) / 2) + 0.1
        chart.add_scatter(
            name=_plain(name),
            x=[figure.value for figure in scored.values()],
            y=[rows.index(row) + shift for row in scored],
            error_x=_error_bars(scored.values()),
            mode="markers" if number else "markers+text",
            marker={"color": colour_of(name, colour), "size": 7 if number else 10},
            texttemplate="%{x:.1f}",
            textposition="top center",
            hovertext=[
                _wrapped(f"{row}: {figure}. {(hints or {}).get(row, '')}", 50)
                for row, figure in scored.items()
            ],
            hoverinfo="text+name",
            cliponaxis=False,
        )
    for between in range(1, len(rows) if len(series) > 1 else 0):
        chart.add_hline(between - 0.5, line_color=_GRID, line_width=1)
    if line:
        label = {"annotation_text": line[1], "annotation_position": "top"}
        chart.add_vline(line[0], line_dash="dot", line_color="grey", **label)
    # Names are wrapped, or they would leave a phone no room for the points.
    names = [f"<b>{_wrapped(row)}</b>" if row in bold else _wrapped(row) for row in rows]
    chart.update_layout(
        showlegend=len(series) > 1,
        xaxis=_scores_axis(title, series, line[0] if line else None),
        yaxis={"tickvals": [*range(len(rows))], "ticktext": names, "showgrid": False}
        | {"range": [len(rows) - 0.5, -0.5]},
    )
    lines = max((name.count("<br>") + 1 for name in names), default=1)
    _show(chart, key, height=110 + max(34 + 11 * len(series), 17 * lines) * len(rows))


def against_speed(points: Mapping[str, tuple[float | None, float]], title: str) -> None:
    """Each point has words a second and a score. One with no speed is a line at its score."""
    chart, marks = go.Figure(), cycle(product(_SHAPES, COLOURS))
    speeds = [speed for speed, _ in points.values() if speed] or [1]
    for (name, (speed, score)), (shape, colour) in zip(points.items(), marks, strict=False):
        chart.add_scatter(
            x=[speed] if speed else [min(speeds) / 2, max(speeds) * 2],
            y=[score] * (1 if speed else 2),
            name=_plain(name if speed else f"{name}, not timed"),
            mode="markers" if speed else "lines",
            marker={"color": colour, "symbol": shape, "size": 11},
            line={"color": colour, "dash": "dash"},
            hovertemplate="%{fullData.name}: %{y:.1f}<extra></extra>",
        )
    chart.update_layout(
        showlegend=True,
        xaxis={"type": "log", "title": "words tagged a second", "tickformat": "~s", "dtick": 1},
        yaxis={"title": title},
    )
    _show(chart, "speed", height=360 + 12 * len(points))


def counts(values: Mapping[str, int], *, key: str, colour: Callable[[str], str]) -> None:
    chart = go.Figure()
    chart.add_bar(
        x=[*values.values()],
        y=[*map(_plain, values)],
        orientation="h",
        marker={"color": [*map(colour, values)]},
        texttemplate="%{x:,}",
        textposition="outside",
        hoverinfo="skip",
    )
    chart.update_layout(
        xaxis={"visible": False, "range": [0, 1.3 * max(values.values(), default=1)]},
        yaxis={"type": "category", "autorange": "reversed", "ticksuffix": " ", "showgrid": False},
    )
    _show(chart, key, height=45 + 26 * len(values))


def _scored(figures: Mapping[str, Number]) -> dict[str, Number]:
    return {place: figure for place, figure in figures.items() if figure.value is not None}


def _ends(figure: Number) -> Sequence[float]:
    return figure.interval or [figure.value or 0] * 2


def _error_bars(figures: Collection[Number]) -> dict[str, Any]:
    return {
        "array": [_ends(figure)[1] - (figure.value or 0) for figure in figures],
        "arrayminus": [(figure.value or 0) - _ends(figure)[0] for figure in figures],
        "width": 0,
    }


def _scores_axis(title: str, series: Series, including: float | None = None) -> dict[str, Any]:
    """Grouped points would start it at zero, where no interval can be read."""
    figures: Iterable[Number] = (f for places in series.values() for f in _scored(places).values())
    ends = [end for figure in figures for end in _ends(figure)]
    ends += [] if including is None else [including]
    return {"title": title, "range": [min(ends, default=0) - 1, max(ends, default=100) + 1]}


def _plain(label: str) -> str:
    return escape(label, quote=False)


def _wrapped(label: str, width: int = _NAME_WIDTH) -> str:
    return "<br>".join(map(_plain, wrap(label, width)))


def _show(chart: go.Figure, key: str, height: int) -> None:
    """It is dark on white, as it is saved. On the page, style.css gives it the theme's colours."""
    chart.update_layout(
        template="none",
        height=height,
        # A saved chart lacks the page's font, and a wider one would cut its labels.
        font={"family": "Arial, sans-serif", "size": 13, "color": "black"},
        paper_bgcolor="white",
        plot_bgcolor=_CLEAR,
        modebar={"bgcolor": _CLEAR, "color": "#888888", "activecolor": "#888888"},
        margin={"t": 30, "b": 48 if chart.layout.xaxis.title.text else 10, "l": 10, "r": 14},
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom", "bgcolor": _CLEAR},
        xaxis=_AXIS,
        yaxis=_AXIS,
        dragmode=False,  # it would zoom where a phone's visitor means to scroll
    )
    saved = {"format": "svg", "filename": key, "width": 800, "height": height}
    config = {"modeBarButtons": [["toImage"]], "toImageButtonOptions": saved, "displaylogo": False}
    st.plotly_chart(chart, key=f"chart-{key}", theme=None, config=config)
