"""Drop-downs that remember their choice, and tabs that draw only the open one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from dashboard.parts.opened import Opened
from dashboard.parts.session import choose, chosen, names_hidden

T = TypeVar("T")


def kept(opened: Opened[Any], name: str, options: Mapping[T, str], default: T | None = None) -> T:
    """The saved choice while it is still on offer, and otherwise `default` or the first option."""
    saved = chosen(name, opened.dataset)
    return next(option for option in (saved, default, *options) if option is not None and option in options)


def kept_choice(
    opened: Opened[Any], name: str, label: str, options: Mapping[T, str], default: T | None = None, **style: Any
) -> T:
    """A drop-down whose choice carries across pages and survives a refresh."""
    # The browser keeps a widget's old label until its key changes, so hiding names needs a new key.
    key = f"{name}/{opened.dataset.id}/{names_hidden()}"
    st.session_state[key] = kept(opened, name, options, default)
    picked: T = st.selectbox(
        label,
        list(options),
        format_func=options.__getitem__,
        key=key,
        on_change=lambda: choose(name, st.session_state[key], opened.dataset),
        **style,
    )
    return picked


@contextmanager
def open_tab(names: Sequence[str], key: str) -> Iterator[str]:
    """Show tabs, and enter the open one, so that the others cost nothing."""
    tabs = dict(zip(names, st.tabs(names, key=key, on_change="rerun"), strict=True))
    name = next((name for name, tab in tabs.items() if tab.open), names[0])
    with tabs[name]:
        yield name
