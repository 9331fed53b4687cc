"""How this game stores short texts and matches labels."""

from functools import lru_cache
from typing import Any

from pydantic import Field

from rules.core import fold, text


def one_line(limit: int, *, blank: bool = False) -> Any:  # noqa: ANN401 (as pydantic's Field)
    """Constrain saved text to what `tidy` returns."""
    return Field(max_length=limit, pattern=r"^(\S(.*\S)?)?$" if blank else r"^\S(.*\S)?$")


@lru_cache(maxsize=512)  # every sheet's labels are compared each time the state is read
def plain(label: str) -> str:
    """Reduce a label to its letters and digits, which is all that two spellings must share."""
    return "".join(filter(str.isalnum, fold(label))) or label.strip()


def unaccented(words: str) -> str:
    """Reduce words as `plain` does, and drop the accents that a hurried typist leaves out."""
    return text.unaccented(plain(words))
