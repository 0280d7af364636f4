"""What is best on each corpus, and how does it stand beside the published figure?"""

import streamlit as st

from cscore.evaluation.scores import slices_of
from cscore.results.display import corpus_name, dev_and_test, tested_on
from cscore.results.ranking import LEFT_OVER, REFERENCE, SAMPLE, YOURS, Entry, ranked_on, rankings
from dashboard import parts
from dashboard.address import choice
from dashboard.tables import table

TITLES = {
    YOURS: "Your results",
    REFERENCE: "Reference results",
    SAMPLE: "Sample results",
    LEFT_OVER: "Left over from earlier runs",
}


def row(ranking: list[Entry]) -> dict[str, object]:
    entry, result = ranking[0], ranking[0].result
    cells: dict[str, object] = {
        "corpus": entry.corpus,
        "model": entry.model + f" ({', '.join(entry.caveats)})" * bool(entry.caveats),
        "best of": f"{len(ranking)}, on {ranked_on(ranking)}" if ranking[1:] else "1",
        "tested on": tested_on(result.protocol),
        "measure": parts.measure(entry),
        **dev_and_test(result),
    }
    if theirs := papers.get(result.corpus):
        cells["published *"] = theirs.figure
    return cells


def at_switches(entry: Entry) -> list[dict[str, object]]:
    named = {"corpus": entry.corpus, "model": entry.label}
    return [
        {**named, "tested on": tested_on(entry.result.protocol), "switch": direction}
        | {"measure": parts.measure(entry), **dev_and_test(entry.result, direction)}
        for direction in list(slices_of(entry.result.scores, most=2))[1:]
    ]


st.title("Overview")
entries, papers = parts.results(), parts.papers()
groups: dict[tuple[str, str], list[Entry]] = {}
for entry in entries:
    groups.setdefault((entry.origin, entry.result.corpus), []).append(entry)
ranked = [ranking for group in groups.values() for ranking in rankings(group)]

answer = parts.standing(ranked[0]) if ranked else parts.ALL_FAILED
if ranked and (paper := papers.get(ranked[0][0].result.corpus)):
    answer += f" The published figure is {paper.figure}, under another protocol."
parts.lead(answer)
st.write(
    "Only runs on the same items are ranked together. Taggers also get a score **at the switch**: "
    "`en>hi` is for the first Hindi word after English, and `hi>en` for the reverse."
)
where = choice("Scores", ["overall", "at the switch"], "where", width=180)
for origin, title in TITLES.items():
    if own := [ranking for ranking in ranked if ranking[0].origin == origin]:
        st.subheader(title)
        if any(ranking[0].result.sample for ranking in own):
            parts.sample_notice()
        name = origin.replace(" ", "-")
        if where == "overall":
            table([*map(row, own)], name)
        elif rows := [cells for ranking in own for cells in at_switches(ranking[0])]:
            table(rows, f"{name}-switches")
        else:
            parts.text("None of these is scored at switch points.")
parts.failures(entries)

if cited := {corpus: papers[corpus] for _, corpus in groups if corpus in papers}:
    st.subheader(r"\* How the published figures differ")
    table(
        [
            {"corpus": corpus_name(name), "published": p.figure}
            | {"source": p.source, "in cscore": p.difference}
            for name, p in cited.items()
        ],
        "published",
    )
st.caption(parts.SCORES)
