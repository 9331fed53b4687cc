"""How this game stores short texts and matches labels."""

from functools import lru_cache
from typing import Any

from pydantic import Field

from rules.core import fold
from rules.core.text import unaccented


def one_line(limit: int, *, blank: bool = False) -> Any:  # noqa: ANN401 (as pydantic's Field)
    """Constrain saved text to what `tidy` returns."""
    return Field(max_length=limit, pattern=r"^(\S(.*\S)?)?$" if blank else r"^\S(.*\S)?$")


@lru_cache(maxsize=512)  # every sheet's labels are compared each time the state is read
def letters_of(label: str) -> str:
    """Reduce a label to its letters and digits, which is all that two spellings must share."""
    return "".join(filter(str.isalnum, fold(label))) or label.strip()


def bare_letters(words: str) -> str:
    """Do as `letters_of`, and drop the accents that a hurried typist leaves out."""
    return unaccented(letters_of(words))
