"""Words that ask for a roll to be hidden, and words that only might.

A roll that was posted cannot be taken back, so the roller is asked about a word that might.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.dice.ending import READY, SORT
from rules.dice.label import ADVANTAGE
from rules.dice.scanner import normalized
from rules.dice.tree import SIGHTS, Sight

UNSEEN = (
    "(?:in |en |em )?(?:secret(?:ly|o|a|amente)?|segredo)|geheim|heimlich"
    "|(?:in )?private(?:ly)?|hidden|whisper(?:ed)?|privat|priv[eé]e?|privad[oa]"
)
BLIND = "blind(?:ly)?|(?:[aà] l['’])?aveugle|a ciegas|[aà]s cegas"

_OPTION = re.compile(
    rf",? ?(?<!\w)(?:(?P<blind>{BLIND}|verdeckt|ciegas?|cegas?)|{UNSEEN}) ?[:=] ?"
    r"(?:true|yes|on|wahr|ja|vrai|oui|verdade(?:i?ro)|s[ií]m?"
    r"|(?P<off>false|no|off|falsch|nein|faux|non|falso|n[aã]o))\b"
)
_PLAIN_WORD = rf"(?:(?P<blind>{BLIND})|{UNSEEN})(?: roll)?"
_BRACKETED = re.compile(rf" ?[(\[]{_PLAIN_WORD}[)\]]")
# It ends the label, or has commas on both sides.
_LAST = re.compile(
    rf"(?:(?P<comma>[,;] ?)|: ?| -+ ?| ){_PLAIN_WORD}[.!]?"
    rf"(?=$|:| ?#| ! | ?[-+<>=≤≥]+ ?\d| \d+[-+]|(?(comma),|$)"
    rf"| (?:{ADVANTAGE}|{READY}|{SORT}|{UNSEEN}|{BLIND})\b)"
)
_ARTICLE = (
    r"the|an?|my|your|our|his|her|its|their|\w+['’]s|[eu]l|une?|l[ae]|[mst]on|su|o|um|ein|das"
)
# After an article it is a thing in the story, as in "d20 open the secret door".
_AFTER_ARTICLE = re.compile(rf"(?<!\w)(?:{_ARTICLE}) $")
_STILL_A_ROLL = re.compile(r"\W*$| (?:roll|check|save|test|one)\b")
# After these it may be one: "d20 stay hidden", "d20 fighting blind", "7+ seen, else hidden".
_AFTER_STORY = re.compile(
    rf"(?:\b(?:{_ARTICLE}|top|dark|big|keeps?|finds?|for|of|no|not|best|worst|stays?|remains?"
    r"|go|goes|is|are|am|\w{3,}ing|else|otherwise|less|more)|\d[-+]|[,;:] ?\d+(?:-\d+)?):?$"
)
_MARK = re.compile(r"(?:\d+ ?#)?+.*?(?=#| ! |$)")
_WORD = re.compile(r"(?<!\w)[^\W\d_]+(?!\w)")

# Each is also known with a letter missing, added, wrong or out of place.
_MISSPELT: dict[Sight, str] = {
    "blind": "blind blindly aveugle ciegas verdeckt",
    "secret": "secret secretly secreto secreta segredo geheim heimlich private privately privado "
    "hidden whisper versteckt oculto oculta escondido",
}
_EXACT: dict[Sight, str] = {
    "blind": "ciego cego cega cegas blindroll gmroll gmonly gm dm mj",
    "secret": "priv privé privée privada caché cachée secrète whispered",
}
_OTHER_WORDS = {"bind", "bland", "blend", "bling", "blink", "blond", "pirate", "primate", "whisker"}
_FLAGS = {"h", "p", "s"}


class Hiding(NamedTuple):
    """What some text says of who may see its roll."""

    rest: str
    """The text, without the words that plainly hide it."""
    sight: Sight = "public"
    perhaps: Sight = "public"
    """What a word that is left would ask for, if it was not meant as a label."""


def most_hidden(*sights: Sight) -> Sight:
    return max(sights, key=SIGHTS.index)


def with_sight(text: str, sight: Sight) -> str:
    """Write into a roll that it is hidden, in the one spelling that holds after any label."""
    return text if sight == "public" else f"{text} {sight}:True"


def hiding(typed: str) -> Hiding:
    """Read one roll or action, whose words are one space apart."""
    if not any(map(_sight_of, _WORD.findall(normalized(typed)))):
        return Hiding(typed)
    sight: Sight = "public"
    settled = False
    while found := _plainly_hiding(normalized(typed)):
        typed = (typed[: found.start()] + typed[found.end() :]).strip()
        if found.groupdict().get("off"):
            settled = True
        else:
            sight = most_hidden(sight, "blind" if found["blind"] else "secret")
    hints = (
        []
        if settled
        else [_sight_of(word[0]) or sight for word in _ambiguous_words(normalized(typed))]
    )
    return Hiding(typed, sight, most_hidden("public", *hints))


def assume_hidden(typed: str) -> Hiding:
    """Do as `hiding`, but also take out each word that only might be meant to hide the roll."""
    rest, sight, perhaps = hiding(typed)
    for word in reversed(_ambiguous_words(normalized(rest))):
        rest = rest[: word.start()] + rest[word.end() :]
    return Hiding(" ".join(rest.split()).strip(",:"), most_hidden(sight, perhaps))


def _unmarked(text: str) -> int:
    """Return where a label begins that is marked with # or !, or else the end of the text."""
    found = _MARK.match(text)
    return found.end() if found else len(text)


def _plainly_hiding(text: str) -> re.Match[str] | None:
    end = _unmarked(text)
    last = (
        found
        for found in _LAST.finditer(text)
        if found.start() < end
        and (found["comma"] or not _AFTER_STORY.search(text, 0, found.start()))
    )
    return _OPTION.search(text) or _BRACKETED.search(text, 0, end) or next(last, None)


def _ambiguous_words(text: str) -> list[re.Match[str]]:
    end, words = _unmarked(text), list(_WORD.finditer(text))
    found = []
    for word in filter(lambda word: _sight_of(word[0]), words):
        is_last = word is words[-1]
        if word.start() > end or word[0] in _FLAGS:
            ambiguous = is_last and text[word.start() - 1] not in "'’"
        else:
            a_thing = _AFTER_ARTICLE.search(text, 0, word.start()) and len(word[0]) > 2
            ambiguous = not a_thing or bool(_STILL_A_ROLL.match(text, word.end()))
        if ambiguous:
            found.append(word)
    return found


@lru_cache(1024)
def _sight_of(word: str) -> Sight | None:
    if word in _FLAGS:
        return "secret"
    if word in _OTHER_WORDS or len(word) > 12:
        return None
    return _KNOWN.get(word) or next(filter(None, map(_NEARLY.get, _shortened(word))), None)


def _shortened(word: str) -> list[str]:
    """List a word, and it without any one letter but the first. Near words share one of these."""
    return [word[:n] + word[n + 1 :] for n in range(1, len(word) + 1)]


_KNOWN = {word: sight for sight, words in _EXACT.items() for word in words.split()}
_NEARLY = {
    short: sight
    for sight, words in _MISSPELT.items()
    for word in words.split()
    for short in _shortened(word)
}
