"""Tag typed text or a file with a ready pipeline, or with the workspace's models."""

from html import escape
from pathlib import Path

import streamlit as st

from cscore.data.drawing import UNSURE, sentence_html
from cscore.data.reading import sentences_of
from cscore.data.records import CLASSIFY, LAYER_OF, Sentence
from cscore.data.writing import SENTENCE_FORMATS, format_records
from cscore.errors import InputError, collected_warnings
from cscore.ready.cache import MINUTES, folder_of
from cscore.ready.steps import built_steps
from cscore.text.pairs import pair_named
from dashboard import live, parts
from dashboard.address import choice, forget
from dashboard.sharing import ONE_AT_A_TIME
from dashboard.uploads import uploaded

MAX_CHARACTERS, MEGABYTES, MAX_TOKENS, SHOWN = 10_000, 1, 20_000, 30
TITLES = {"lid": "Languages", "pos": "Parts of speech", "ner": "Entities", CLASSIFY: "Class"}
NONE = "no model"
EXAMPLES = {
    "hi-en": "Kal Delhi mein meeting hai but Rahul ne abhi tak tickets book nahi kiye 😅\n"
    "@priya this movie was so good yaar, tum bhi ज़रूर dekhna #weekend",
    "es-en": "Mañana voy a Miami con Carlos but I still haven't packed 😅",
}
Choice = live.Model | live.Ready


@st.cache_resource(max_entries=16, ttl="1h", show_spinner="Tagging", hash_funcs={list: repr})
def tagged_by(
    _model: Choice, version: object, sentences: list[Sentence]
) -> tuple[list[Sentence], list[str]]:
    """The sentences, with confidence for those that are shown, and the model's warnings."""
    with live.using(_model) as model, ONE_AT_A_TIME, collected_warnings() as warnings:
        shown = model.annotate(sentences[:SHOWN], confidence=True)
        return shown + model.annotate(sentences[SHOWN:]), warnings


def tagged(sentences: list[Sentence], model: Choice) -> list[Sentence]:
    sentences, warnings = tagged_by(model, model.version, sentences)
    for message in dict.fromkeys(warnings):
        parts.problem(f"{TITLES[model.task]}, {model.label}: {message}")
    return sentences


def choose(title: str, key: str, options: list[Choice | None]) -> Choice | None:
    by_key = {model.key if model else NONE: model for model in options}
    names = {key: model.label if model else NONE for key, model in by_key.items()}
    if model := by_key[choice(title, names, key, names.__getitem__)]:
        parts.text(model.measured)
    return model


def chosen_pair() -> str:
    """Another pair has other ready models, so the choices of models start afresh."""

    def change() -> None:
        forget(*TITLES)
        st.query_params["pair"] = st.session_state.pair

    name = st.session_state.pair = st.query_params.get("pair") or next(iter(MINUTES))
    st.selectbox(
        "Language pair",
        dict.fromkeys([*MINUTES, name]),
        key="pair",
        on_change=change,
        accept_new_options=True,
        help="Type any other pair, such as tr-de, for its language ids.",
        width=200,
    )
    if not (codes := pair_named(name)):
        raise InputError(f"{name[:40]!r} is no pair. Type two language codes, such as tr-de.")
    st.session_state.address["pair"] = name
    return "-".join(codes)


def offer_to_build(pair: str) -> None:
    wait = f"about {MINUTES[pair]['fast']} minutes"
    asked = st.button(f"Build the {pair} pipeline ({wait}, once)", icon=":material/download:")
    parts.text("It adds parts of speech, entities and better language ids, from public corpora.")
    if not asked:
        return
    try:
        with st.spinner(f"Fetching the corpora and learning from them: {wait}", show_time=True):
            built_steps(pair, "fast", "auto")
    except InputError as error:
        parts.problem(f"The pipeline was not built. {error}")
    else:
        forget(*LAYER_OF)
        st.rerun()


def sentences_given(example: str) -> list[Sentence]:
    """Without any labels that a file has, so that all on the page are predictions."""
    typing, uploading = st.columns([2, 1])
    title = f"Or a file of up to {MAX_TOKENS:,} words"
    file = uploading.file_uploader(title, max_upload_size=MEGABYTES)
    with typing, st.form("text", border=False):
        typed = st.text_area(
            "Text, a sentence a line", example, max_chars=MAX_CHARACTERS, disabled=bool(file)
        )
        st.form_submit_button("Tag", type="primary", disabled=bool(file))
    if file:
        typing.info("The file is tagged, and not this text. Remove the file to tag the text.")
    given = uploaded(file, MEGABYTES).items if file else sentences_of(typed[:MAX_CHARACTERS])
    if (count := sum(len(sentence.tokens) for sentence in given)) > MAX_TOKENS:
        raise InputError(f"That is {count:,} words; the limit is {MAX_TOKENS:,}. Use cscore tag.")
    return [Sentence(s.id, s.tokens, text=s.text, offsets=s.offsets, extra=s.extra) for s in given]


def download(sentences: list[Sentence], name: str, suffix: str) -> None:
    path = Path(name).with_suffix(suffix)
    with ONE_AT_A_TIME:
        text = format_records(path, sentences)
    st.download_button(f"Download {path}", text, path.name, on_click="ignore")


st.title("Tag")
with st.container(horizontal=True, vertical_alignment="bottom"):
    pair = chosen_pair()
    if pair in MINUTES and not folder_of(pair, "fast").exists():
        offer_to_build(pair)
own = list(live.find_models(*TITLES).values())
# The workspace's models may be for another pair, so none of them is chosen unasked.
offered: list[Choice | None] = [*live.find_ready(pair), None, *own]
tasks = [task for task in TITLES if any(model and model.task == task for model in offered)]
*columns, last = st.columns(max(len(tasks), 3) + 1)
chosen: list[Choice] = []
for column, task in zip(columns, tasks, strict=False):
    options = [model for model in offered if not model or model.task == task]
    with column:
        chosen += filter(None, [choose(TITLES[task], task, options)])
with last:
    rival = choose("A second model, side by side", "beside", [None, *own])
live.sample_notice([model for model in (*chosen, rival) if isinstance(model, live.Model)])

first = sentences_given(EXAMPLES.get(pair, ""))
if not first:
    raise parts.NothingToShow("Type a sentence to tag.")
for model in chosen:
    first = tagged(first, model)
sides = [first, tagged(first, rival)] if rival else [first]
for number in range(min(len(first), SHOWN)):
    if not rival:
        st.html(sentence_html(first[number]))
        continue
    # A phone stacks the sides, so each carries its model's name.
    ours = next((model.label for model in chosen if model.task == rival.task), NONE)
    both = [side[number] for side in sides]
    for place, label, this, other in zip(
        st.columns(2, gap="large"), (ours, rival.label), both, both[::-1], strict=True
    ):
        place.html(f'<p class="note side">{escape(label)}</p>{sentence_html(this, other)}')
st.caption(
    "Colour shows the predicted language, and an outlined word is a **switch point**. A dotted "
    f"label has a probability under {UNSURE:.0%}; point at any label for its meaning and its own."
    + " Labels on which the two models differ are shaded." * bool(rival)
    + f" The first {SHOWN} sentences are shown." * (len(first) > SHOWN)
)
with st.container(horizontal=True, vertical_alignment="bottom"):
    suffix = choice("Format", SENTENCE_FORMATS, "format", width=130)
    for name, side in zip(("tagged", "tagged-second"), sides, strict=False):
        download(side, name, suffix)
