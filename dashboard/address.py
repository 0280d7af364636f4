"""A visitor's choices, kept in the page's address.

A choice that was never made follows the results. A change is written together with the choices
above it, and only once, so that Back undoes it in one press.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import streamlit as st

from cscore.errors import InputError, some


@dataclass
class _Address:
    """`drawn` has this run's choices so far. `changed` is the key of a change not yet written."""

    page: str
    values: dict[str, list[str]]
    drawn: dict[str, list[str]] = field(default_factory=dict)
    changed: str | None = None


def read(page: str) -> None:
    earlier = st.session_state.get("address")
    if earlier and earlier.changed and earlier.page == page:
        earlier.drawn = {}
    else:
        values = {key: st.query_params.get_all(key) for key in st.query_params}
        st.session_state.address = _Address(page, values)


def write() -> None:
    address = _address()
    if address.changed:
        address.changed = None
        st.query_params.from_dict({key: chosen or "" for key, chosen in address.values.items()})


def rename(key: str, new_name: Callable[[str], str]) -> None:
    """Read what the address says for a choice under other names."""
    values = _address().values
    if key in values:
        values[key] = [*map(new_name, values[key])]


def choice(
    title: str,
    options: Iterable[str],
    key: str,
    name: Callable[[str], str] = str,
    *,
    width: int = 320,
    resets: Sequence[str] = (),
    typed: bool = False,
) -> str:
    """One of the options, by default the first, or if it may be `typed`, any text. The visitor
    sees the `name` of each. A change puts the choices that it `resets` back to their defaults."""
    names = _names(options, name)
    first = next(iter(names))
    if typed:
        names |= {text: text for text in _address().values.get(key, ()) if text not in names}
    [wanted, *_] = _wanted(key, names, [first]) or [first]
    st.session_state[key] = names.get(wanted)
    change = _on_change(key, names, resets)
    st.selectbox(
        title, names.values(), key=key, on_change=change, width=width, accept_new_options=typed
    )
    return _checked(key, names, [wanted])[0]


def choices(
    title: str,
    options: Iterable[str],
    key: str,
    name: Callable[[str], str],
    default: Sequence[str],
    *,
    most: int | None = None,
    resets: Sequence[str] = (),
) -> list[str]:
    """Any of the options, in the order in which they were chosen."""
    names = _names(options, name)
    wanted = _wanted(key, names, default)[:most]
    st.session_state[key] = [names[option] for option in wanted if option in names]
    change = _on_change(key, names, resets)
    st.multiselect(title, names.values(), key=key, on_change=change, max_selections=most)
    return _checked(key, names, wanted)


def tabs(sections: Mapping[str, Callable[[], object]]) -> None:
    """Only the section whose tab is open is drawn."""
    titles = {title: title for title in sections}
    [title, *_] = [*(t for t in _wanted("tab", titles, []) if t in titles), *titles]
    st.session_state.tab = title
    containers = st.tabs([*titles], key="tab", on_change=_on_change("tab", titles, ()))
    _checked("tab", titles, [title])
    with containers[[*titles].index(title)]:
        sections[title]()


def _address() -> _Address:
    address: _Address = st.session_state.address
    return address


def _names(options: Iterable[str], name: Callable[[str], str]) -> dict[str, str]:
    names = {option: name(option) for option in options}
    uses = Counter(names.values())
    return {key: f"{text} [{key}]" if uses[text] > 1 else text for key, text in names.items()}


def _wanted(key: str, names: Mapping[str, str], default: Sequence[str]) -> list[str]:
    address = _address()
    wanted = [*dict.fromkeys(filter(None, address.values.get(key, default)))]
    # A change to a choice above may have taken this one's option away.
    if address.changed in address.drawn and not names.keys() >= set(wanted):
        del address.values[key]
        return [*default]
    return wanted


def _on_change(key: str, names: Mapping[str, str], resets: Sequence[str]) -> Callable[[], None]:
    above, options = dict(_address().drawn), {name: option for option, name in names.items()}

    def change() -> None:
        address, chosen = _address(), st.session_state[key] or []
        chosen = [chosen] if isinstance(chosen, str) else chosen
        values = above | address.values | {key: [options.get(name, name) for name in chosen]}
        address.values = {other: value for other, value in values.items() if other not in resets}
        address.changed = key

    return change


def _checked(key: str, names: Mapping[str, str], wanted: list[str]) -> list[str]:
    if missing := [option for option in wanted if option not in names]:
        raise InputError(f"{some(missing)} is not in this workspace. Choose from the list.")
    _address().drawn[key] = wanted
    return wanted
