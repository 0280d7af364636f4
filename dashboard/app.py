"""streamlit run dashboard/app.py, from the workspace's root."""

from pathlib import Path

import streamlit as st

from dashboard import address, background, parts

HERE = Path(__file__).parent

st.set_page_config(
    page_title="cscore", page_icon=HERE / "icon.svg", layout="wide", initial_sidebar_state=210
)
page = st.navigation(
    {
        "": [st.Page("views/overview.py", title="Overview", default=True)],
        "Try a model": [
            st.Page("views/tag.py", title="Tag"),
            st.Page("views/entail.py", title="Entail"),
        ],
        "Results": [
            st.Page("views/benchmark.py", title="Benchmark"),
            st.Page("views/self_training.py", title="Self-training", url_path="self-training"),
            st.Page("views/entailment.py", title="Entailment"),
            st.Page("views/corpora.py", title="Corpora"),
        ],
        "Your experiments": [
            st.Page("views/compare.py", title="Compare"),
            st.Page("views/sweep.py", title="Sweep"),
            st.Page("views/errors.py", title="Errors"),
        ],
    }
)
st.html(HERE / "style.css")
script = (HERE / "sorting.js").read_text(encoding="utf-8")
st.container(key="script").html(f"<script>{script}</script>", unsafe_allow_javascript=True)
with st.container():
    background.show()
address.read(page.url_path)
with parts.problems_shown():
    page.run()
address.write()
