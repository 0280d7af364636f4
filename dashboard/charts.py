"""Plotly charts of scores with their intervals."""

from collections.abc import Mapping
from html import escape
from itertools import cycle
from typing import Any

import plotly.graph_objects as go
import streamlit as st

# Okabe and Ito's colour-blind-safe palette.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
# For each series, the slice of a scores object at each place on the x axis.
Series = Mapping[str, Mapping[str, dict[str, Any]]]


def intervals(
    series: Series,
    figure: str,
    title: str,
    *,
    key: str,
    joined: bool = False,
    baseline: tuple[float, str] | None = None,
) -> None:
    """Points with error bars. Bars from a cut axis would exaggerate small differences."""
    chart = go.Figure()
    extent = [baseline[0]] if baseline else []
    for (name, places), colour in zip(series.items(), cycle(PALETTE)):
        scored = {place: part for place, part in places.items() if part[figure] is not None}
        values = [100 * part[figure] for part in scored.values()]
        bounds = [part[f"{figure}_ci"] or [part[figure]] * 2 for part in scored.values()]
        extent += [100 * bound for interval in bounds for bound in interval]
        chart.add_scatter(
            name=escape(name, quote=False),
            x=[escape(place, quote=False) for place in scored],
            y=values,
            mode="lines+markers" if joined else "markers",
            marker={"color": colour, "size": 11},
            error_y={
                "array": [100 * high - y for y, (_, high) in zip(values, bounds, strict=True)],
                "arrayminus": [y - 100 * low for y, (low, _) in zip(values, bounds, strict=True)],
            },
            hovertemplate="%{x}: %{y:.1f}",
        )
    if baseline:
        chart.add_hline(
            baseline[0], line_dash="dot", line_color="grey", annotation_text=baseline[1]
        )
    chart.update_layout(
        scattermode="group",
        scattergap=0.6,
        height=360,
        margin={"t": 30, "b": 10},
        showlegend=len(series) > 1,
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"},
        xaxis={"type": "category", "tickfont": {"size": 14}},
        # Grouped points would start the axis at zero, where no interval can be read.
        yaxis={
            "title": f"{title} (%)",
            "range": [min(extent, default=0) - 1, max(extent, default=100) + 1],
        },
    )
    st.plotly_chart(chart, key=key, config={"displaylogo": False})
