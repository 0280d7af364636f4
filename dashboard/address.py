"""A page's choices, kept in its address by names that do not change as the pipeline runs."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import streamlit as st

from cscore.errors import InputError, some


def choice(
    title: str,
    options: Iterable[str],
    key: str,
    name: Callable[[str], str] = str,
    width: int = 320,
    resets: Sequence[str] = (),
) -> str:
    """One of the options, at first the first. The visitor sees the `name` of each. When it
    changes, the choices that it `resets` go back to their defaults."""
    state, shown = st.session_state, _names(options, name)
    [wanted] = _wanted(key, shown, [next(iter(shown))], resets)[-1:] or [next(iter(shown))]
    state[key] = shown.get(wanted)
    st.selectbox(
        title,
        shown.values(),
        key=key,
        on_change=lambda: _change(key, shown, [state[key]], resets),
        width=width,
    )
    return _kept(key, shown, [wanted])[0]


def choices(
    title: str,
    options: Iterable[str],
    key: str,
    name: Callable[[str], str],
    default: Sequence[str],
    most: int | None = None,
    resets: Sequence[str] = (),
) -> list[str]:
    """Any of the options, in the order in which they were chosen."""
    state, shown = st.session_state, _names(options, name)
    wanted = _wanted(key, shown, default, resets)[:most]
    state[key] = [shown[own] for own in wanted if own in shown]
    st.multiselect(
        title,
        shown.values(),
        key=key,
        on_change=lambda: _change(key, shown, state[key], resets),
        max_selections=most,
    )
    return _kept(key, shown, wanted)


def write(page: str) -> None:
    """All of the page's choices at once, since each change adds to the browser's history.

    Back returns to the address that was last completed. Completing it again would undo that.
    """
    state, given = st.session_state, (page, st.query_params.to_dict())
    state.changed = False
    if state.pop("completed", None) != given:
        st.query_params.update(state.address)
        if st.query_params.to_dict() != given[1]:
            state.completed = given


def forget(*keys: str) -> None:
    """These choices go back to their defaults."""
    for key in keys:
        st.query_params.pop(key, None)


def _names(options: Iterable[str], name: Callable[[str], str]) -> dict[str, str]:
    names = {option: name(option) for option in options}
    uses = Counter(names.values())
    return {key: f"{own} [{key}]" if uses[own] > 1 else own for key, own in names.items()}


def _wanted(
    key: str, shown: dict[str, str], default: Sequence[str], resets: Sequence[str]
) -> list[str]:
    wanted = [*dict.fromkeys(filter(None, st.query_params.get_all(key)))]
    # The visitor's change to an earlier choice may have taken this one away.
    if st.session_state.get("changed") and not shown.keys() >= set(wanted):
        forget(key, *resets)
    return wanted if key in st.query_params else [*default]


def _change(key: str, shown: dict[str, str], chosen: list[str], resets: Sequence[str]) -> None:
    forget(*resets)
    options = {name: option for option, name in shown.items()}
    st.query_params[key] = [options[name] for name in chosen if name in options] or ""
    st.session_state.changed = True


def _kept(key: str, shown: dict[str, str], wanted: list[str]) -> list[str]:
    if missing := [own for own in wanted if own not in shown]:
        raise InputError(
            f"The address names {some(missing)}, which is not here. Choose from the list."
        )
    st.session_state.address[key] = wanted or ""
    return wanted
