"""Choosing and loading the workspace's models for the two demos."""

import threading
from pathlib import Path
from typing import Any

import streamlit as st

from cscore.entailment.models import load_entailment
from cscore.results.display import figure_names, with_interval
from cscore.tagging.models import load_tagger
from dashboard import parts
from dashboard.workspace import Model, find_models

# Visitors share the loaded models, and a Hugging Face tokenizer serves one caller at a time.
IN_USE = threading.Lock()


def choose(task: str, title: str) -> Model | None:
    """Visitors pick among the pipeline's models, and can never name a path or a Hub id."""
    models = {model.label: model for model in find_models(task)}
    label = st.selectbox(title, models, disabled=not models, placeholder="None trained")
    if label is None:
        return None
    model = models[label]
    if model.result and not model.manifest.sample:
        result = model.result
        figure = with_interval(result.scores["overall"], result.headline)
        parts.text(f"Measured {figure_names(task)[result.headline]}: {figure}")
    return model


def load(model: Model) -> Any:
    return _load(str(model.folder.resolve()), model.manifest.task, model.manifest.files)


def sample_notice(models: list[Model]) -> None:
    if any(model.manifest.sample for model in models):
        st.warning(
            "A chosen model learnt from the small model-written and model-labelled sample. "
            "It shows how the page works, and will often be wrong.",
            icon=":material/science:",
        )


@st.cache_resource(max_entries=8, show_spinner="Loading the model")
def _load(folder: str, task: str, checksums: dict[str, str]) -> Any:
    """`checksums` is part of the cache key, so that a retrained model is loaded again."""
    return load_entailment(Path(folder)) if task == "nli" else load_tagger(Path(folder))
