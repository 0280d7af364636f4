"""How mixed is a corpus, and what is wrong with it?"""

from itertools import islice
from pathlib import Path
from typing import Any

import streamlit as st

from cscore.data.drawing import of_language, sentence_html
from cscore.data.prepared import read_corpus
from cscore.data.records import Pair
from cscore.errors import some
from cscore.fingerprints import stamp
from cscore.results.display import corpus_name
from cscore.results.tables import Number, number
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule, switch_points
from dashboard import charts, colours, parts, tokens
from dashboard.address import choice
from dashboard.sharing import ONE_AT_A_TIME
from dashboard.tables import table
from dashboard.uploads import uploaded
from dashboard.workspace import find_audits
from pipeline import layout

MEGABYTES, MOST_BARS, EXAMPLES, LONGEST_EXAMPLE = 5, 12, 3, 40
MIXING = {
    "cmi": ("CMI", "The share of a sentence outside its main language, in percent, on average"),
    "m_index": ("M-index", "0 for one language, 1 for equal shares of all"),
    "i_index": ("I-index", "The share of word boundaries that are switches"),
    "entropy": ("Entropy", "Of the languages' shares, in bits"),
    "burstiness": ("Burstiness", "-1 if switches come regularly, towards 1 if in bursts"),
}


def size(audit: dict[str, Any]) -> str:
    if "pairs" in audit:
        return f"{audit['pairs']:,} pairs on {audit['premises']:,} dialogues"
    return f"{audit['sentences']:,} sentences, {audit['tokens']:,} tokens"


def examples_of(items: list[Any], rule: SwitchRule) -> list[Any]:
    """The first that switch language and fit the page, with different labels if they have any."""
    if isinstance(items[0], Pair):
        return items[:1]
    short = [sentence for sentence in items if len(sentence.tokens) <= LONGEST_EXAMPLE]
    mixed = (sentence for sentence in short if switch_points(sentence.lang or (), rule))
    found = list(mixed) or short
    labels = list(dict.fromkeys(sentence.label for sentence in found))[:EXAMPLES]
    of_each = [next(own for own in found if own.label == label) for label in labels]
    return of_each if len(of_each) > 1 else found[:EXAMPLES]


@st.cache_resource(max_entries=32, show_spinner="Reading the corpus")
def stored_examples(folder: str, rule: SwitchRule, version: list[object]) -> list[Any]:
    with ONE_AT_A_TIME:
        return examples_of(read_corpus(Path(folder)).items, rule)


def describe(audit: dict[str, Any]) -> None:
    mixing, findings = audit.get("mixing", {}), audit["findings"]
    mixed = f"; {mixing['mixed_share']:.0%} mix languages" if mixing.get("mixed_share") else ""
    parts.lead(f"{size(audit)}{mixed}. Findings of the audit: {len(findings) or 'none'}.")
    if audit.get("sample"):
        parts.sample_notice()
    if audit.get("language_ids") == "predicted":
        parts.text("Its language ids, and so its switches, are predicted.")
    with st.container(horizontal=True):
        for key, (title, meaning) in MIXING.items():
            if mixing.get(key) is not None:
                st.metric(title, f"{mixing[key]:z.2f}", help=meaning, border=True)
    counted = [
        ("Languages", audit.get("languages"), of_language),
        ("Switches", audit.get("switches"), colours.of_direction),
        ("Labels", audit.get("labels"), None),
        *((f"{layer.upper()} tags", tags, None) for layer, tags in audit.get("tags", {}).items()),
    ]
    drawn = [(title, counts, colour) for title, counts, colour in counted if counts]
    for column, (title, counts, colour) in zip(st.columns(max(4, len(drawn))), drawn, strict=False):
        with column:
            more = f", the commonest {MOST_BARS}" * (len(counts) > MOST_BARS)
            parts.text(title + more)
            charts.counts(dict(islice(counts.items(), MOST_BARS)), key=title, colour=colour)
    parts.repairs(audit.get("repairs"))
    if findings:
        st.subheader("Audit")
        rows = [{"finding": f["message"], "ids": some(f["examples"], 3)} for f in findings]
        table(rows, "findings")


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
        parts.text(f"To see examples, add `{name}` to `runs.audit` and run `dvc repro`.")
    parts.text(f"Data: {audit['credit']}. Licence: {audit['licence']}.")
    st.subheader("All corpora")
    table([row(name, own) for name, own in audits.items()], "corpora")


def row(name: str, audit: dict[str, Any]) -> dict[str, object]:
    mixing = audit.get("mixing", {})
    return {
        "corpus": corpus_name(name),
        "id": name,
        "origin": audit["origin"],
        "size": Number(audit.get("sentences", audit.get("pairs")), size(audit)),
        "switches": sum(audit["switches"].values()) if "switches" in audit else None,
        **{title: number(mixing.get(key), "z.2f") for key, (title, _) in MIXING.items()},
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
    upload = uploaded(file, MEGABYTES)
    describe(upload.audit)
    show_examples(examples_of(upload.items, DEFAULT_RULE), DEFAULT_RULE)
elif audits:
    with left:
        chosen = choice("Corpus", audits, "corpus", corpus_name)
    stored(audits, chosen)
else:
    st.info("No corpus has been audited yet. Run `dvc repro` in the project's folder.")
