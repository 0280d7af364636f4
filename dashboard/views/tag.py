"""Tag typed text with the workspace's models."""

import streamlit as st

from cscore.corpus.tokenizer import sentences_of
from cscore.tagging.tagger import tags_of
from dashboard import live, tokens

MAX_CHARACTERS = 10_000
TITLES = {"lid": "Languages", "pos": "Parts of speech", "ner": "Entities"}
EXAMPLE = (
    "Kal Delhi mein meeting hai but Rahul ne abhi tak tickets book nahi kiye 😅\n"
    "@priya this movie was so good yaar, tum bhi zaroor dekhna #weekend"
)

st.title("Tag")
models = []
for column, (task, title) in zip(st.columns(len(TITLES)), TITLES.items(), strict=True):
    with column:
        if model := live.choose(task, title):
            models.append(model)
if not models:
    st.info("There is no trained tagger yet. Run `make repro` in the project's folder.")
    st.stop()
live.sample_notice(models)

with st.form("text", border=False):
    typed = st.text_area("Text, a sentence a line", EXAMPLE, max_chars=MAX_CHARACTERS)
    st.form_submit_button("Tag", type="primary")
sentences = sentences_of(typed[:MAX_CHARACTERS])
if not sentences:
    st.info("Type a sentence to tag.")
    st.stop()

for model in models:
    tagger = live.load(model)
    with live.IN_USE:
        tags = tags_of(tagger, sentences)
    sentences = [s.with_labels(tagger.task, t) for s, t in zip(sentences, tags, strict=True)]
st.html(tokens.STYLE + "".join(map(tokens.sentence_html, sentences)))
if sentences[0].lang:
    st.caption("Colour shows the predicted language. An outlined word is a **switch point**.")
else:
    st.caption("To see languages and switch points, add a language-id corpus to `grid.baseline`.")
