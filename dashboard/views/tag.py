"""Tag typed text or a file with the workspace's models."""

from dataclasses import dataclass
from pathlib import Path
from typing import cast

import streamlit as st

from cscore.data.reading import sentences_of
from cscore.data.records import LAYER_OF, Sentence, TagTask
from cscore.data.writing import SENTENCE_FORMATS, format_records
from cscore.errors import InputError
from dashboard import live, parts, tokens
from dashboard.sharing import ONE_AT_A_TIME
from dashboard.uploads import uploaded

MAX_CHARACTERS, MEGABYTES, MAX_TOKENS, SHOWN = 10_000, 1, 20_000, 30
TITLES = {"lid": "Languages", "pos": "Parts of speech", "ner": "Entities"}
NONE = "no model"
EXAMPLE = (
    "Kal Delhi mein meeting hai but Rahul ne abhi tak tickets book nahi kiye 😅\n"
    "@priya this movie was so good yaar, tum bhi ज़रूर dekhna #weekend"
)


@dataclass(frozen=True)
class Tagged:
    """`confidence` is for the sentences that are shown."""

    sentences: list[Sentence]
    confidence: list[dict[str, list[float]]]

    def by(self, model: live.Model) -> "Tagged":
        words, task = tuple(s.tokens for s in self.sentences), cast(TagTask, model.manifest.task)
        tags, sure = tags_by(model, model.manifest.files, words)
        return Tagged(
            [s.with_predictions(task, own) for s, own in zip(self.sentences, tags, strict=True)],
            [old | {LAYER_OF[task]: own} for old, own in zip(self.confidence, sure, strict=True)],
        )


@st.cache_resource(max_entries=16, ttl="1h", show_spinner="Tagging", hash_funcs={tuple: repr})
def tags_by(
    _model: live.Model, checksums: dict[str, str], words: tuple[tuple[str, ...], ...]
) -> tuple[list[list[str]], list[list[float]]]:
    with live.using(_model) as tagger:
        tags = tagger.tag(words)
        return tags, tagger.confidence(words[:SHOWN], tags[:SHOWN])


def choose(title: str, key: str, options: list[str]) -> live.Model | None:
    model = models.get(parts.choice(title, options, key))
    if model:
        parts.text(model.measured)
    return model


def sentences_given() -> list[Sentence]:
    typing, uploading = st.columns([2, 1])
    with typing, st.form("text", border=False):
        typed = st.text_area("Text, a sentence a line", EXAMPLE, max_chars=MAX_CHARACTERS)
        st.form_submit_button("Tag", type="primary")
    with uploading:
        upload = uploaded(f"Or a file of up to {MAX_TOKENS:,} words", MEGABYTES)
    given = upload.items if upload else sentences_of(typed[:MAX_CHARACTERS])
    if (count := sum(len(sentence.tokens) for sentence in given)) > MAX_TOKENS:
        raise InputError(f"That is {count:,} words; the limit is {MAX_TOKENS:,}. Use cscore tag.")
    return [Sentence(sentence.id, sentence.tokens) for sentence in given]


def download(sentences: list[Sentence], name: str, suffix: str) -> None:
    path = Path(name).with_suffix(suffix)
    with ONE_AT_A_TIME:
        text = format_records(path, sentences)
    st.download_button(f"Download {path}", text, path.name, on_click="ignore")


st.title("Tag")
models = live.find_models(*TITLES)
if not models:
    st.info("There is no trained tagger yet. Run `dvc repro` in the project's folder.")
    st.stop()
*columns, last = st.columns(len(TITLES) + 1)
chosen: list[live.Model] = []
for column, (task, title) in zip(columns, TITLES.items(), strict=True):
    with column:
        own = [label for label, model in models.items() if model.manifest.task == task]
        chosen += filter(None, [choose(title, task, [*own, NONE])])
with last:
    rival = choose("A second model, side by side", "beside", [NONE, *models])
live.sample_notice([*chosen, *filter(None, [rival])])

sentences = sentences_given()
if not sentences:
    st.info("Type a sentence to tag.")
    st.stop()
first = Tagged(sentences, [{} for _ in sentences[:SHOWN]])
for model in chosen:
    first = first.by(model)
sides = [first, first.by(rival)] if rival else [first]
if rival:
    ours = next((m.label for m in chosen if m.manifest.task == rival.manifest.task), NONE)
    for column, label in zip(st.columns(2, gap="large"), (ours, rival.label), strict=True):
        with column:
            parts.lead(label)
for number in range(len(first.confidence)):
    places = st.columns(len(sides), gap="large")
    for place, side, other in zip(places, sides, reversed(sides), strict=True):
        sentence, sure = side.sentences[number], side.confidence[number]
        place.html(tokens.sentence_html(sentence, sure, other.sentences[number]))
st.caption(
    "Colour shows the predicted language, and an outlined word is a **switch point**. A dotted "
    f"label has a probability under {tokens.UNSURE:.0%}; point at any label to see its own."
    + " Labels on which the two models differ are shaded." * bool(rival)
    + f" The first {SHOWN} sentences are shown." * (len(sentences) > SHOWN)
)
if not first.sentences[0].lang:
    st.caption("Switch points need a language model: add a language-id corpus to `grid.baseline`.")
with st.container(horizontal=True, vertical_alignment="bottom"):
    suffix = parts.choice("Format", SENTENCE_FORMATS, "format", width=130)
    for name, side in zip(("tagged", "tagged-second"), sides, strict=False):
        download(side.sentences, name, suffix)
