"""Showing users' text as they typed it, and errors as plain advice."""

import re

import streamlit as st

from gradecore.errors import GradecoreError, TooLittleData

# Streamlit turns these into emoji, icons, arrows and links even when escaped. An invisible joiner stops it.
REWRITTEN = re.compile(r":(?=\S+:)|:(?=//)|(?<=\s)[-<>~](?=[-=>]+\s)|(?<=www)\.|@(?=\w)", re.IGNORECASE)
PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def plain(text: str) -> str:
    """Make text literal for anything that reads Markdown: headings, messages, labels, buttons and radio options."""
    joined = REWRITTEN.sub(lambda found: "\u2060." if found[0] == "." else found[0] + "\u2060", text)
    return PUNCTUATION.sub(r"\\\g<0>", joined).replace("\n", "  \n")


def show_error(error: Exception) -> bool:
    """Show a failure in place of Streamlit's traceback, which still goes to the terminal."""
    if isinstance(error, TooLittleData):
        st.info(plain(str(error)))
    elif isinstance(error, GradecoreError):
        st.error(plain(str(error)))
    else:
        st.error("Something unexpected went wrong on this page. Your saved records are safe. Refresh and try again.")
    return True
