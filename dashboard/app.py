"""streamlit run dashboard/app.py, from the workspace's root."""

import streamlit as st

from cscore.errors import InputError
from dashboard import parts

st.set_page_config(page_title="cscore", page_icon=":material/translate:", layout="wide")
page = st.navigation(
    {
        "Results": [
            st.Page("views/overview.py", title="Overview", default=True),
            st.Page("views/benchmark.py", title="Benchmark"),
            st.Page("views/self_training.py", title="Self-training", url_path="self-training"),
            st.Page("views/entailment.py", title="Entailment"),
        ],
        "Try a model": [
            st.Page("views/tag.py", title="Tag"),
            st.Page("views/entail.py", title="Entail"),
        ],
    }
)
try:
    page.run()
except InputError as error:
    parts.problem(str(error))
