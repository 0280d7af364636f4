"""What is best on each corpus, and how does it stand beside the published figure?"""

import streamlit as st

from cscore.evaluation.scores import slices_of
from cscore.results.display import tested_on, with_interval
from dashboard import parts
from dashboard.tables import table
from dashboard.workspace import LEFT_OVER, REFERENCE, SAMPLE, YOURS, Entry

TITLES = {
    YOURS: "Your results",
    REFERENCE: "Reference results",
    SAMPLE: "Sample results",
    LEFT_OVER: "Left over from an earlier grid",
}


def row(entry: Entry) -> dict[str, str]:
    result = entry.result
    switches = list(slices_of(result.scores, most=2).items())[1:]
    cells = {
        "corpus": result.corpus,
        "best model": entry.model + (" (stale)" if entry.stale else ""),
        "measure": parts.measure(entry),
        "score": parts.overall(entry),
    }
    if not result.sample:
        cells["published"] = f"{theirs.figure} *" if (theirs := papers.get(result.corpus)) else ""
    for title, (name, part) in zip(("at a switch", "and back"), switches, strict=False):
        cells[title] = f"{name} {with_interval(part, result.headline)}"
    return cells | {"tested on": tested_on(result.protocol)}


st.title("Overview")
entries, papers = parts.results(), parts.papers()
groups: dict[tuple[str, str], list[Entry]] = {}
for entry in entries:
    groups.setdefault((entry.origin, entry.result.corpus), []).append(entry)
leaders = [parts.best(group) for group in groups.values()]

first = leaders[0]
answer = f"On {first.result.corpus} the best model is {first.label}: "
answer += f"{parts.measure(first)} {parts.overall(first)}."
if paper := papers.get(first.result.corpus):
    answer += f" The published figure is {paper.figure}, under another protocol."
parts.lead(answer)
st.write(
    "Models also get a score **at the switch**: `en>hi` is for the first Hindi word after English, "
    "and `hi>en` for the reverse."
)
for origin, title in TITLES.items():
    if own := [entry for entry in leaders if entry.origin == origin]:
        st.subheader(title)
        if any(entry.result.sample for entry in own):
            parts.sample_notice()
        table([*map(row, own)], origin.replace(" ", "-"))

if cited := {
    e.result.corpus: papers[e.result.corpus] for e in leaders if e.result.corpus in papers
}:
    st.subheader(r"\* How the published figures differ")
    table(
        [
            {"corpus": name, "published": p.figure, "source": p.source, "in cscore": p.difference}
            for name, p in cited.items()
        ],
        "published",
    )
st.caption(parts.SCORES)
