"""Tag or transliterate typed text or a file, with a ready pipeline and the workspace's models."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, cast

import streamlit as st

from cscore.data.drawing import UNSURE, sentence_html
from cscore.data.formats.names import ReadOptions
from cscore.data.formats.roles import find_roles
from cscore.data.formats.sentences import drafts
from cscore.data.formats.table import Table
from cscore.data.reading import lines_table
from cscore.data.records import CLASSIFY, LAYER_OF, Pair, Sentence
from cscore.data.tagging import Chunks, write_tagged
from cscore.data.writing import SUFFIXES, TABLE_FORMATS
from cscore.errors import InputError, collected_warnings
from cscore.models.presets import PAIRS
from cscore.ready.auto import AUTO
from cscore.ready.pipeline import scores_of
from cscore.ready.transliteration import Script, write_transliterated
from cscore.results.display import corpus_name
from cscore.results.mistakes import text_of
from cscore.tasks.table import TASKS
from dashboard import live, parts
from dashboard.address import choice
from dashboard.uploads import uploaded, without_options
from dashboard.workspace import ONE_AT_A_TIME

MAX_CHARACTERS, MEGABYTES, MAX_TOKENS, SHOWN = 10_000, 1, 20_000, 30
TITLES = {"lid": "Language ids", "pos": "Parts of speech", "ner": "Entities", CLASSIFY: "Class"}
OUTPUTS = {"tags": "Tags", "native": "Hindi in Devanagari", "roman": "Hindi in Roman letters"}
READY, NONE = "ready model", "no model"
EXAMPLES = {
    "hi-en": "Kal Delhi mein meeting hai but Rahul ne abhi tak tickets book nahi kiye 😅\n"
    "@priya this movie was so good yaar, tum bhi ज़रूर dekhna #weekend",
    "es-en": "Mañana voy a Miami con Carlos but I still haven't packed 😅",
    AUTO: "indha padam romba nalla irukku but the climax was too long\n"
    "Mañana voy a la playa con mis amigos but I still haven't packed",
}
Models = list[live.Model | live.Ready]


class Given(NamedTuple):
    """A file or the typed text, which has no `name`. `sentences` lack any labels that a file
    has, so that all labels on the page are predictions."""

    name: str
    content: bytes
    table: Table
    options: ReadOptions
    sentences: list[Sentence]


def show_example(pair: str) -> None:
    """Another pair brings its own example, unless the visitor has typed something."""
    state = st.session_state
    if "typed" not in state or (
        state.example_of != pair and state.typed in ("", *EXAMPLES.values())
    ):
        state.typed = EXAMPLES.get(pair, "")
    state.example_of = pair


def given_text(typed: str, file: Any) -> Given:
    if file:
        upload = uploaded(file, MEGABYTES)
        if isinstance(upload.items[0], Pair):
            raise InputError(f"{file.name}: holds entailment pairs, which are not for tagging.")
        given = Given(file.name, file.getvalue(), upload.table, upload.options, upload.items)
    else:
        parts.check_length(typed, MAX_CHARACTERS)
        table, options = lines_table(typed.split("\n"), "line"), ReadOptions()
        table = replace(table, rest=list(table.rest))
        lines = drafts(table, find_roles(table, options), options)
        sentences = [line.sentence for line in lines if line.sentence.tokens]
        given = Given("", typed.encode(), table, options, sentences)
    if not given.sentences:
        raise parts.NothingToShow("Type a sentence, or upload a file.")
    if (count := sum(len(sentence.tokens) for sentence in given.sentences)) > MAX_TOKENS:
        raise InputError(f"That is {count:,} words; the limit is {MAX_TOKENS:,}. Use `cscore tag`.")
    return given._replace(
        sentences=[Sentence(s.id, s.tokens, text=s.text) for s in given.sentences]
    )


def chosen_models(pair: str) -> tuple[list[live.Model], live.Model | None]:
    """The workspace's models that replace a layer, and one to stand beside the others. They may
    be for another pair, so none is chosen unasked."""

    def choose(title: str, key: str, default: str, models: dict[str, live.Model]) -> Any:
        names = {default: default} | {name: model.label for name, model in models.items()}
        return models.get(choice(title, names, key, names.__getitem__))

    models, chosen = live.find_models(*TITLES), []
    if not models:
        return [], None
    with st.expander("Use a model that you trained"), st.container(horizontal=True):
        for task, title in TITLES.items():
            if of_task := {key: model for key, model in models.items() if model.task == task}:
                is_ready = task == "lid" or (pair in PAIRS and task in LAYER_OF)
                chosen.append(choose(title, task, READY if is_ready else NONE, of_task))
        rival = choose("A second model, side by side", "beside", NONE, models)
    return [*filter(None, chosen)], rival


def describe_ready(pair: str, tasks: Sequence[str]) -> None:
    """Where a task has them, only the scores on corpora that gave the model no labels or text."""
    if pair not in PAIRS:
        if "lid" in tasks:
            parts.note(
                "Language ids come from word frequencies and spelling, so names get a language "
                f"too. Only {' and '.join(PAIRS)} also have parts of speech and entities."
            )
        return
    for task in tasks:
        scores = [score for score in scores_of(pair, "fast") if score.task == task]
        unseen = [score for score in scores if score.met == "nothing"]
        figures = "; ".join(f"{s.shown} on “{name_of(s.corpus)}”" for s in unseen or scores)
        source = (
            "It learnt no labels and no text from these corpora."
            if unseen
            else "It learnt from other parts of these corpora, so expect less on your own text."
        )
        measure = TASKS[task].figures[TASKS[task].headline]
        if scores:
            parts.note(f"{TITLES[task]}: the ready model's {measure} is {figures}. {source}")


def name_of(test: str) -> str:
    """A test's name is that of its corpus, and perhaps a remark after a comma."""
    corpus, comma, remark = test.partition(", ")
    return corpus_name(corpus) + comma + remark


def download(name: str, write: Callable[[Path], None]) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        try:
            write(path)
        except InputError as error:
            raise InputError(without_options(str(error).replace(str(path), name))) from error
        content = path.read_bytes()
    st.download_button(f"Download {name}", content, name, on_click="ignore")


def chosen_format(given: Given, suffixes: Sequence[str]) -> str:
    """At first, that of the uploaded file."""
    order = dict.fromkeys([Path(given.name).suffix.lower(), ".csv", *suffixes])
    return str(st.selectbox("Format", [x for x in order if x in suffixes], width=130))


def show_sentences(given: Given, models: Models, rival: live.Model | None) -> None:
    ours = live.tagged(given.sentences[:SHOWN], models, warnings)
    if not rival:
        st.html("".join(map(sentence_html, ours)))
        return
    same_task = (m.label for m in models if isinstance(m, live.Model) and m.task == rival.task)
    labels = next(same_task, models[0].label), rival.label
    for both in zip(ours, live.tagged(ours, [rival], warnings), strict=True):
        # A phone stacks the sides, so each carries its model's name.
        columns = st.columns(2, gap="large")
        for column, label, this, other in zip(columns, labels, both, both[::-1], strict=True):
            column.html(f'<p class="note side">{escape(label)}</p>{sentence_html(this, other)}')


def tags(given: Given, ready: live.Ready) -> None:
    def writer(models: Models) -> Callable[[Path], None]:
        def annotate(chunks: Chunks, confidence: bool) -> Chunks:
            return (live.tagged(c, models, warnings, confidence=confidence) for c in chunks)

        return lambda path: write_tagged(path, given.table, given.options, annotate)

    with below:
        yours, rival = chosen_models(ready.label)
    models: Models = [ready, *yours]
    live.sample_notice([*yours, *filter(None, [rival])])
    show_sentences(given, models, rival)
    parts.note(
        "Colour shows the language, and an outlined word is where it switches. A dotted label has "
        f"a probability under {UNSURE:.0%}. Point at a label to see what it means."
        + (" Labels on which the two models differ are shaded." if rival else "")
    )
    with parts.problems_shown(), st.container(horizontal=True, vertical_alignment="bottom"):
        suffix = chosen_format(given, SUFFIXES)
        download(f"tagged{suffix}", writer(models))
        if rival:
            download(f"tagged-second{suffix}", writer([*models, rival]))
    with below:
        st.subheader("How far to trust it")
        describe_ready(ready.label, [t for t in LAYER_OF if t not in (m.task for m in yours)])
        for model in filter(None, [*yours, rival]):
            parts.note(f"{TITLES[model.task]}, {model.label}. {model.description}")


def transliteration(given: Given, ready: live.Ready, to: Script) -> None:
    def convert(text: str) -> str:
        with live.using(ready) as pipeline, ONE_AT_A_TIME, collected_warnings() as messages:
            converted = str(pipeline.transliterate(text, to=to))
        warnings.extend(map(live.without_commands, messages))
        return converted

    def write(path: Path) -> None:
        write_transliterated(path, given.table, given.content, given.options, convert, to)

    for sentence in given.sentences[:SHOWN]:
        st.html(f'<p class="transliterated">{escape(convert(text_of(sentence)))}</p>')
    parts.note("English words, links and punctuation stay as they were.")
    with parts.problems_shown(), st.container(horizontal=True, vertical_alignment="bottom"):
        suffix = ".txt" if given.table.kind == "lines" else chosen_format(given, TABLE_FORMATS)
        download(f"{to}{suffix}", write)


st.title("Tag")
typing, uploading = st.columns([2, 1])
text_box = typing.container()
file = uploading.file_uploader(
    f"Or a file of up to {MAX_TOKENS:,} words", max_upload_size=MEGABYTES
)
controls = st.container(horizontal=True, vertical_alignment="bottom")
controls.button("Tag", type="primary", disabled=bool(file))
with controls:
    pair = live.chosen_pair(PAIRS[0])
# The text box is drawn before anything can be refused, or Streamlit would forget its text.
show_example(pair)
typed = text_box.text_area("Text, a sentence a line", key="typed", disabled=bool(file))
ready, output = live.ready(pair), "tags"
if ready.label == "hi-en":
    with controls:
        output = choice("Show", OUTPUTS, "show", OUTPUTS.__getitem__, width=230)
given, warnings = given_text(typed, file), list[str]()
notices, above, below = st.container(), st.container(), st.container()
with above:
    if output == "tags":
        tags(given, ready)
    else:
        transliteration(given, ready, cast(Script, output))
with notices:
    for warning in dict.fromkeys(warnings):
        parts.problem(warning)
    if file:
        parts.note("The file is shown, and not the typed text. Remove the file to go back to that.")
    if len(given.sentences) > SHOWN:
        parts.note(f"The first {SHOWN} sentences are shown. The download has all.")
