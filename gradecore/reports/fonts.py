"""Finding letters that no font on this computer has. Typst prints them as boxes, and gives no warning."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import typst

from gradecore.reports import typesetting

SCRIPTS = {"CJK": "Chinese", "DEVANAGARI": "Hindi (Devanagari)", "HANGUL": "Korean", "LATIN": "accented Latin"}
SCRIPTS |= {"HIRAGANA": "Japanese", "KATAKANA": "Japanese"}
BUILT_IN = ("accented Latin", "Greek", "Cyrillic", "special")  # what Typst can print with no font installed
UNSEEN = ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")


def font_warning(texts: Iterable[str]) -> str:
    """Say which kinds of letter will not print, and what to do. Empty when all is well."""
    by_script: dict[str, str] = {}
    for letter in sorted(set("".join(texts))):
        if not letter.isascii() and unicodedata.category(letter) not in UNSEEN:
            by_script[_script(letter)] = by_script.get(_script(letter), "") + letter
    installed = any(font.path for font in typesetting.system_fonts().fonts())
    missing = [
        script
        for script, letters in by_script.items()
        if not ((installed or script in BUILT_IN) and _printable(letters))
    ]
    if not missing:
        return ""
    return (
        f"This computer has no font for some {' and '.join(missing)} characters, so they will print as boxes. "
        "The ID beside each name still prints. Install a font that has them (the Noto fonts are free and cover "
        "nearly every script), then start Gradecore again."
    )


def _script(letter: str) -> str:
    if unicodedata.category(letter)[0] not in "LM":
        return "special"
    first_word = unicodedata.name(letter, "special").split()[0]
    return SCRIPTS.get(first_word, first_word.capitalize())


@lru_cache(maxsize=64)
def _printable(letters: str) -> bool:
    """An archival PDF may hold no missing letter, so asking for one makes Typst say."""
    try:
        typesetting.typeset_pdf("letters.typ", {"letters": " ".join(letters)}, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        return "could not be displayed" not in error.diagnostic
    return True
