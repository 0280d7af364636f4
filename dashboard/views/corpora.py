"""How mixed is a corpus, and what is wrong with it?"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

import streamlit as st

from cscore.data.audit import inspect_corpus
from cscore.data.drawing import of_language, sentence_html
from cscore.data.prepared import read_corpus
from cscore.data.records import Pair
from cscore.errors import some
from cscore.fingerprints import stamp
from cscore.ready.auto import AUTO
from cscore.results.display import corpus_name
from cscore.results.tables import Number, number
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule, switch_points
from dashboard import charts, live, parts, tokens
from dashboard.address import choice
from dashboard.glossary import explanation
from dashboard.tables import table
from dashboard.uploads import Upload, uploaded
from dashboard.workspace import ONE_AT_A_TIME, find_audits
from pipeline import layout

MEGABYTES, MOST_BARS, EXAMPLES, LONGEST_EXAMPLE = 5, 12, 3, 40
MOST_WORDS_IDENTIFIED, CHARTS_IN_A_ROW = 20_000, 3
MIXING = {
    "cmi": "CMI",
    "m_index": "M-index",
    "i_index": "I-index",
    "entropy": "Entropy",
    "burstiness": "Burstiness",
}


def size(audit: dict[str, Any]) -> str:
    if "pairs" in audit:
        return f"{audit['pairs']:,} pairs on {audit['premises']:,} dialogues"
    return f"{audit['sentences']:,} sentences and {audit['tokens']:,} tokens"


def examples_of(items: list[Any], rule: SwitchRule) -> list[Any]:
    """The first that switch language and fit the page, with different labels if they have any."""
    if isinstance(items[0], Pair):
        return items[:1]
    short = [sentence for sentence in items if len(sentence.tokens) <= LONGEST_EXAMPLE]
    mixed = (sentence for sentence in short if switch_points(sentence.lang or (), rule))
    found = list(mixed) or short
    labels = list(dict.fromkeys(sentence.label for sentence in found))[:EXAMPLES]
    of_each = [next(s for s in found if s.label == label) for label in labels]
    return of_each if len(of_each) > 1 else found[:EXAMPLES]


@st.cache_resource(max_entries=32, show_spinner="Reading the corpus")
def stored_examples(folder: str, rule: SwitchRule, version: list[object]) -> list[Any]:
    with ONE_AT_A_TIME:
        return examples_of(read_corpus(Path(folder)).items, rule)


def describe(audit: dict[str, Any]) -> None:
    mixing, findings = audit.get("mixing", {}), audit["findings"]
    answer = f"It has {size(audit)}."
    if audit.get("languages") and mixing.get("mixed_share") is not None:
        answer += f" {mixing['mixed_share']:.0%} of the sentences mix languages."
    parts.lead(answer)
    if audit.get("sample"):
        parts.sample_notice()
    if audit.get("language_ids") == "predicted":
        parts.note("Its language ids are predicted, and so are its switches and its mixing.")
    with st.container(horizontal=True):
        for key, title in MIXING.items():
            if mixing.get(key) is not None:
                st.metric(title, f"{mixing[key]:z.2f}", help=explanation(title), border=True)
    counted = {name.title(): audit.get(name) for name in ("languages", "switches", "labels")}
    counted |= {f"{layer.upper()} tags": tags for layer, tags in audit.get("tags", {}).items()}
    drawn = {title: counts for title, counts in counted.items() if counts}
    for (title, counts), column in zip(drawn.items(), columns(), strict=False):
        with column:
            parts.text(title + (f", the commonest {MOST_BARS}" if len(counts) > MOST_BARS else ""))
            colour = of_language if title == "Languages" else charts.colour_of
            charts.counts(dict(islice(counts.items(), MOST_BARS)), key=title, colour=colour)
    st.subheader("What the audit found")
    parts.repairs(audit.get("repairs"))
    if findings:
        rows = [{"finding": f["message"], "ids": some(f["examples"], 3)} for f in findings]
        table(rows, "findings")
    else:
        parts.note("It found no fault.")


def columns() -> Iterator[Any]:
    while True:
        yield from st.columns(CHARTS_IN_A_ROW)


def show_examples(items: list[Any], rule: SwitchRule) -> None:
    st.subheader("Examples")
    for item in items:
        if isinstance(item, Pair):
            st.html(tokens.dialogue_html(item.premise))
            st.text(f"Hypothesis ({item.label or 'no label'}): {item.hypothesis}")
        else:
            st.html(sentence_html(item, rule=rule))


def stored(audits: dict[str, dict[str, Any]], name: str) -> None:
    audit, folder = audits[name], layout.prepared(name).resolve()
    describe(audit)
    if folder.is_dir():
        rule = audit.get("switch_rule", DEFAULT_RULE)
        show_examples(stored_examples(str(folder), rule, stamp(str(folder))), rule)
    else:
        parts.note(
            f"To see examples, add `{name}` to `runs.audit` in params.yaml, and run `dvc repro`."
        )
    parts.note(f"Data: {audit['credit']}. Licence: {audit['licence']}.")
    with st.expander("All corpora side by side"):
        table([row(*corpus) for corpus in audits.items()], "corpora")


def of_upload(upload: Upload) -> None:
    """A file with no language ids gets predicted ones, for its first so many words."""
    audit, items = upload.audit, upload.items
    if not isinstance(items[0], Pair) and not audit["languages"]:
        pipeline, warnings = live.ready(live.chosen_pair(AUTO)), list[str]()
        before = accumulate((len(sentence.tokens) for sentence in items), initial=0)
        items = [s for s, n in zip(items, before, strict=False) if n < MOST_WORDS_IDENTIFIED]
        predicted = live.tagged(items, [pipeline], warnings, confidence=False)
        items = [replace(s, lang=p.lang) for s, p in zip(items, predicted, strict=True)]
        mixed = inspect_corpus(items)
        audit = audit | {key: mixed[key] for key in ("languages", "switches", "mixing")}
        audit["language_ids"] = "predicted"
        for warning in warnings:
            parts.problem(warning)
        if len(items) < len(upload.items):
            parts.note(f"Languages and mixing are those of the first {len(items):,} sentences.")
    describe(audit)
    show_examples(examples_of(items, DEFAULT_RULE), DEFAULT_RULE)


def row(name: str, audit: dict[str, Any]) -> dict[str, object]:
    mixing = audit.get("mixing", {})
    return {
        "corpus": corpus_name(name),
        "id": name,
        "origin": audit["origin"],
        "size": Number(audit.get("sentences", audit.get("pairs")), size(audit)),
        "switches": sum(audit["switches"].values()) if "switches" in audit else None,
        **{title: number(mixing.get(key), "z.2f") for key, title in MIXING.items()},
        "findings": len(audit["findings"]),
    }


st.title("Corpora")
audits, problems = find_audits()
for message in problems:
    parts.problem(message)
left, right = st.columns([1, 2])
if file := right.file_uploader(
    "Or a file of your own, in any format that cscore reads", max_upload_size=MEGABYTES
):
    of_upload(uploaded(file, MEGABYTES))
elif audits:
    with left:
        chosen = choice("Corpus", audits, "corpus", corpus_name)
    stored(audits, chosen)
else:
    st.info("No corpus has been audited yet. Run `dvc repro` in the project's folder.")
