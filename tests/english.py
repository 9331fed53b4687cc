"""Lines and refusals in English, to compare with what a test expects."""

from rules.core import Line
from rules.core.story import spell


def parts_of(said):
    """Return a line's text, names and words; or a refusal's, with each plain sentence whole."""
    if isinstance(said, Line):
        return list(spell(said.phrases))
    parts = []
    for part in said.phrases:
        spelt = list(spell([part]))
        parts += [str(part)] if all(isinstance(piece, str) for piece in spelt) else spelt
    return tuple(parts)
