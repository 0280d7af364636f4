"""Tag typed text or a file with a ready pipeline, or with the workspace's models."""

from dataclasses import replace
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from cscore.ready.cache import MINUTES, folder_of
from cscore.ready.steps import built_steps

from cscore.data.drawing import UNSURE, sentence_html
from cscore.data.formats.names import ReadOptions
from cscore.data.formats.roles import find_roles
from cscore.data.formats.sentences import drafts
from cscore.data.formats.table import Table
from cscore.data.reading import lines_table
from cscore.data.records import CLASSIFY, LAYER_OF, Pair, Sentence
from cscore.data.tagging import Chunks, write_tagged
from cscore.data.writing import SUFFIXES
from cscore.errors import InputError, collected_warnings
from cscore.text.languages import pair_named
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
    _model: Choice, version: object, sentences: list[Sentence], confidence: bool
) -> tuple[list[Sentence], list[str]]:
    """The sentences, and the model's warnings."""
    with live.using(_model) as model, ONE_AT_A_TIME, collected_warnings() as warnings:
        return model.annotate(sentences, given_ids=True, confidence=confidence), warnings


def tagged(
    sentences: list[Sentence], models: list[Choice], confidence: bool, problems: list[str]
) -> list[Sentence]:
    for model in models:
        sentences, warnings = tagged_by(model, model.version, sentences, confidence)
        problems += (f"{TITLES[model.task]}, {model.label}: {message}" for message in warnings)
    return sentences


def choose(title: str, key: str, options: list[Choice | None]) -> Choice | None:
    by_key = {model.key if model else NONE: model for model in options}
    names = {key: model.label if model else NONE for key, model in by_key.items()}
    if model := by_key[choice(title, names, key, names.__getitem__)]:
        parts.text(model.measured)
    return model


def chosen_pair() -> str:
    """Another pair has other ready models, so the choices of models start afresh. It has
    another example too, but typed text stays."""

    def change() -> None:
        forget(*TITLES)
        st.query_params["pair"] = st.session_state.pair
        if st.session_state.typed in ("", *EXAMPLES.values()):
            del st.session_state.typed

    name = st.session_state.pair = st.query_params.get("pair") or next(iter(MINUTES))
    st.session_state.typed = st.session_state.get("typed", EXAMPLES.get(name, ""))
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


def text_given() -> tuple[Table, ReadOptions, list[Sentence]]:
    """The sentences lack any labels that a file has, so that all on the page are predictions."""
    typing, uploading = st.columns([2, 1])
    title = f"Or a file of up to {MAX_TOKENS:,} words"
    file = uploading.file_uploader(title, max_upload_size=MEGABYTES)
    typed = typing.text_area("Text, a sentence a line", key="typed", disabled=bool(file))
    typing.button("Tag", type="primary", disabled=bool(file))
    if file:
        upload = uploaded(file, MEGABYTES)
        table, options, given = upload.table, upload.options, upload.items
        if isinstance(given[0], Pair):
            raise InputError(f"{file.name}: holds entailment pairs. Judge them with cscore entail.")
    else:
        parts.check_length(typed, MAX_CHARACTERS)
        table, options = lines_table(typed.split("\n"), "line"), ReadOptions()
        table = replace(table, rest=list(table.rest))
        lines = drafts(table, find_roles(table, options), options)
        given = [line.sentence for line in lines if line.sentence.tokens]
    if (count := sum(len(sentence.tokens) for sentence in given)) > MAX_TOKENS:
        raise InputError(f"That is {count:,} words; the limit is {MAX_TOKENS:,}. Use cscore tag.")
    if file:
        typing.info("The file is tagged, and not this text. Remove the file to tag the text.")
    return table, options, [Sentence(s.id, s.tokens) for s in given]


def download(
    table: Table, options: ReadOptions, models: list[Choice], name: str, problems: list[str]
) -> None:
    """The file that `cscore tag` writes."""

    def annotate(chunks: Chunks, confidence: bool) -> Chunks:
        return (tagged(chunk, models, confidence, problems) for chunk in chunks)

    with TemporaryDirectory() as folder:
        try:
            write_tagged(Path(folder, name), table, options, annotate)
        except InputError as error:
            raise InputError(str(error).replace(str(Path(folder, name)), name)) from error
        content = Path(folder, name).read_bytes()
    st.download_button(f"Download {name}", content, name, on_click="ignore")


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
    fitting = [model for model in offered if not model or model.task == task]
    with column:
        chosen += filter(None, [choose(TITLES[task], task, fitting)])
with last:
    rival = choose("A second model, side by side", "beside", [None, *own])
live.sample_notice([model for model in (*chosen, rival) if isinstance(model, live.Model)])

table, options, given = text_given()
if not given:
    raise parts.NothingToShow("Type a sentence to tag.")
lineups, problems = [chosen, [*chosen, rival]] if rival else [chosen], list[str]()
sides = [tagged(given[:SHOWN], models, True, problems) for models in lineups]
first = sides[0]
notices = st.container()
for number in range(len(first)):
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
    + f" The first {SHOWN} sentences are shown." * (len(given) > SHOWN)
)
with st.container(horizontal=True, vertical_alignment="bottom"):
    suffix = choice("Format", SUFFIXES, "format", width=130)
    for name, models in zip(("tagged", "tagged-second"), lineups, strict=False):
        download(table, options, models, name + suffix, problems)
with notices:
    for message in dict.fromkeys(problems):
        parts.problem(message)
