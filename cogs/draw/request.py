"""What someone typed after `/draw`, and what to suggest while they type it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from discord.app_commands import Choice

from bot.cards import MOST_OPTIONS
from bot.draw_card import cards_left
from bot.text import clip, plain
from cogs.draw.catalogue import Source
from rules.core import Refusal, _, fold, joined
from rules.core.deck import Deck
from rules.core.text import ambiguous
from rules.oracles.built_in import LIKELIHOODS

MY_SECRETS = _("My secret draws")
AS_DECK = " (deck)"

_ROOM = 100
_SECRETLY = r"(?:in |em |en )?(?:secret(?:ly|o|a)?|segredo|private(?:ly)?|geheim)"
_HIDDEN = rf"(?:{_SECRETLY}|hidden|blind)"
# A number that opens a question is part of it, and so is "hidden" with no colon or brackets.
_BEFORE = re.compile(
    r"(?:(?P<count>\d{1,4}) ?x?(?!.*\?$)"
    rf"|(?P<secret>secret: ?true|{_SECRETLY}|{_HIDDEN}[:,]|\({_HIDDEN}\))) (?:from )?",
    re.IGNORECASE,
)
_AFTER = re.compile(
    r" (?:(?:count: ?|x ?)?(?P<count>\d{1,4})|(?P<deck>\(deck\)|(?:as (?:a )?)?deck)"
    rf"|(?P<secret>secret: ?true|{_HIDDEN}|\({_HIDDEN}\)))$",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"^(?:an?|one|the) ", re.IGNORECASE)
_QUESTION = re.compile(r":|(?<=\w) (?=.*\?)")


@dataclass
class DrawRequest:
    """A table, and how to draw from it."""

    source: Source
    question: str = ""
    count: int = 0
    deck: bool = False
    secret: bool = False


def read_request(typed: str, sources: Mapping[str, Source]) -> DrawRequest:
    """Read a name or part of one, with any question after it and any options typed around it."""
    names = {fold(plain(source.name)): source for source in sources.values()} | dict(sources)
    text, options = " ".join(typed.split()), dict[str, str]()
    while fold(text) not in names and (found := _AFTER.search(text) or _BEFORE.match(text)):
        options |= {key: value for key, value in found.groupdict().items() if value}
        text = text[: found.start()] + text[found.end() :]
    source, question = _named(text, names)
    count = int(options.get("count", 0))
    return DrawRequest(source, question, count, "deck" in options, "secret" in options)


def _named(text: str, names: Mapping[str, Source]) -> tuple[Source, str]:
    if fold(text) in names:
        return names[fold(text)], ""
    for gap in reversed([*_QUESTION.finditer(text[:_ROOM] + text[-1:])]):
        # "Name" is a table, but "Name the thief?" is a question for the oracle.
        source = names.get(fold(text[: gap.start()]))
        if source and (gap[0] == ":" or source.name in LIKELIHOODS):
            return source, text[gap.end() :].strip()
    if text.endswith("?"):
        return names[fold(next(iter(LIKELIHOODS)))], text
    wanted = fold(_ARTICLE.sub("", text).removesuffix("s"))
    fitting = {source.name: source for name, source in names.items() if wanted in name}
    shortest = min(fitting, key=len, default="")
    if fitting and all(name.startswith(shortest) for name in fitting):
        return fitting[shortest], ""
    if not fitting:
        raise Refusal(
            _(
                "There is no table or deck called “{name}” here. "
                "Pick one from the list, or end a question with a question mark.",
                name=clip(text, _ROOM),
            )
        )
    raise ambiguous([*fitting])


def suggest(
    typed: str, sources: Mapping[str, Source], decks: Mapping[str, Deck], *, secrets: bool
) -> list[Choice[str]]:
    found = _suggestions(" ".join(typed.split()), sources, decks, secrets=secrets)
    fitting = ((name, value) for name, value in found if len(value) <= _ROOM)
    return [
        Choice(name=clip(name, _ROOM), value=value) for name, value in islice(fitting, MOST_OPTIONS)
    ]


def _suggestions(
    typed: str, sources: Mapping[str, Source], decks: Mapping[str, Deck], *, secrets: bool
) -> Iterator[tuple[str, str]]:
    """Yield the decks in play, then tables, then the same as decks; or else the oracle's odds."""
    wanted = fold(typed)
    if secrets and wanted in fold(plain(MY_SECRETS)):
        yield MY_SECRETS, str(MY_SECRETS)
    keys = [key for key, s in sources.items() if wanted in key or wanted in fold(plain(s.name))]
    for key in filter(decks.__contains__, keys):
        name = sources[key].name
        yield joined([name, cards_left(decks[key].left)], " · "), name + AS_DECK
    others = [sources[key] for key in keys if not (key in decks and _is_deck(sources[key]))]
    for source in others:
        yield source.name, str(source.name)
    for source in others if typed else ():
        if fold(source.name) not in decks and not source.tables:
            yield _("{table}, as a deck", table=source.name), source.name + AS_DECK
    if not keys and (" " in typed or typed.endswith("?")):
        for name in LIKELIHOODS:
            yield joined([name, typed], ": "), f"{name}: {typed}"


def _is_deck(source: Source) -> bool:
    return bool(source.tables and source.tables[source.key].deck)
