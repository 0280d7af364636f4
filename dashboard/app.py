"""streamlit run dashboard/app.py, from the workspace's root."""

from pathlib import Path

import streamlit as st

from cscore.errors import InputError
from dashboard import address, background, parts

st.set_page_config(
    page_title="cscore", page_icon=":material/translate:", layout="wide", initial_sidebar_state=210
)
page = st.navigation(
    {
        "Results": [
            st.Page("views/overview.py", title="Overview", default=True),
            st.Page("views/corpora.py", title="Corpora"),
            st.Page("views/benchmark.py", title="Benchmark"),
            st.Page("views/self_training.py", title="Self-training", url_path="self-training"),
            st.Page("views/entailment.py", title="Entailment"),
        ],
        "Look closer": [
            st.Page("views/compare.py", title="Compare"),
            st.Page("views/sweep.py", title="Sweep"),
            st.Page("views/errors.py", title="Errors"),
        ],
        "Try a model": [
            st.Page("views/tag.py", title="Tag"),
            st.Page("views/entail.py", title="Entail"),
        ],
    }
)
st.html(Path(__file__).with_name("style.css"))
background.show()
st.session_state.address = {}
try:
    page.run()
except InputError as error:
    parts.problem(str(error))
except parts.NothingToShow as hint:
    st.info(str(hint))
address.write(page.url_path)
