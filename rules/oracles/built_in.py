"""The tables and decks that every server has."""

from rules.core import Model, Phrase, _
from rules.oracles.tables import RandomTable

LIKELIHOODS = {
    _("Yes or no"): 50,
    _("Yes or no, likely"): 70,
    _("Yes or no, unlikely"): 30,
    _("Yes or no, almost certain"): 90,
    _("Yes or no, hardly possible"): 10,
}
"""The chance of a yes, in a hundred."""

_TWIST = _("Twist")
_SUITS = {"♠": _("spades"), "♥": _("hearts"), "♦": _("diamonds"), "♣": _("clubs")}
_RANKS = [_("Ace"), *map(str, range(2, 11)), _("Jack"), _("Queen"), _("King")]


class Oracles(Model):
    """What `data/oracles.toml` holds."""

    twists: list[str]
    complications: list[str]
    places: list[str]
    strangers: list[str]
    actions: list[str]
    themes: list[str]
    names: dict[str, list[str]]

    def offered(self) -> list[RandomTable]:
        cards = [
            _("{rank} of {suit} {sign}", rank=rank, suit=suit, sign=sign)
            for sign, suit in _SUITS.items()
            for rank in _RANKS
        ]
        jokers = [_("Red joker"), _("Black joker")]
        return [
            *(_yes_or_no(name, chance) for name, chance in LIKELIHOODS.items()),
            RandomTable.listing(_("Spark"), ["{Spark action} · {Spark theme}"]),
            RandomTable.listing(_("Name"), ["{Given name} {Family name}"]),
            _ours(_("Complication"), self.complications),
            _ours(_TWIST, self.twists),
            _ours(_("Place"), self.places),
            _ours(_("Stranger"), self.strangers),
            RandomTable.listing(_("Playing cards"), cards, deck=True),
            RandomTable.listing(_("Playing cards with jokers"), cards + jokers, deck=True),
        ]

    def parts(self) -> list[RandomTable]:
        """List the tables that are only drawn from by braces."""
        return [
            _ours("Spark action", self.actions),
            _ours("Spark theme", self.themes),
            RandomTable.listing("Given name", self.names["given"]),
            RandomTable.listing("Family name", self.names["family"]),
        ]


def _ours(name: str, entries: list[str]) -> RandomTable:
    return RandomTable.listing(name, map(Phrase, entries))


def _yes_or_no(name: str, chance: int) -> RandomTable:
    """High is yes, and any roll that ends in 5 has a twist. Each side comes in fifths."""
    noes = [_("No, and worse."), *[_("No.")] * 3, _("No, but not entirely.")]
    yeses = [_("Yes, but there is a catch."), *[_("Yes.")] * 3, _("Yes, and more.")]
    answers = [answer for answer in noes for _each in range((100 - chance) // 5)]
    answers += [answer for answer in yeses for _each in range(chance // 5)]
    answers[4::10] = [
        _("{answer} A twist: {twist}", answer=answer, twist="{Twist}") for answer in answers[4::10]
    ]
    return RandomTable.listing(name, answers)
