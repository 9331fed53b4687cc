"""What the GM is offered as the opposition: those met before, their arguments, and weaknesses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import NamedTuple

from rules.core import Id, Person, Refusal, Turn, _, fold, option_key, unbulleted
from rules.core.notebook import Entry
from rules.fiction_first import contests
from rules.fiction_first.arguments import LONGEST_ADVANTAGE
from rules.fiction_first.character import LONGEST_NAME
from rules.fiction_first.contest import MOST_ADVANTAGES, Advantage, Side
from rules.fiction_first.game import FictionFirst

_CHANGED = _("What was on offer changed while that form was open. Pick again.")


@dataclass(frozen=True)
class Known:
    """A past opponent, someone from the table's notebook, or both."""

    name: str
    named_by: tuple[Person, ...]
    environment: bool = False
    argued: Sequence[Advantage] = ()
    written: Sequence[Entry] = ()
    met: bool = True

    @property
    def secret(self) -> bool:
        return any(entry.secret for entry in self.written)

    def advantages(self) -> list[Advantage]:
        """Return what was argued for them before, then each sentence written about them."""
        advantages = [each.model_copy() for each in self.argued]
        for advantage in chain(*map(_sentences, self.written)):
            if not any(map(advantage.repeats, advantages)):
                advantages.append(advantage)
        return advantages


def _sentences(entry: Entry) -> list[Advantage]:
    advantages = []
    for writers, sentence in entry.sentences(MOST_ADVANTAGES):
        if text := " ".join(unbulleted(sentence)[:LONGEST_ADVANTAGE].split()):
            advantages.append(
                Advantage(by=writers[0], cowriters=writers[1:], source="typed", text=text)
            )
    return advantages


class Tick(NamedTuple):
    """An advantage on offer: a known opponent's, or with none a character's weakness."""

    key: str
    advantage: Advantage
    opponent: Known | None = None


@dataclass(frozen=True)
class Candidates:
    """All that the GM can pick from, by key, with the likeliest first."""

    side: Side
    known: dict[str, Known]
    weaknesses: list[Tick]

    def ticks(self) -> Iterator[Tick]:
        """Yield what the side could still claim. A weakness that it has claimed stays on offer."""
        if self.side.environment or not self.side.name:
            yield from (tick for tick in self.weaknesses if not self.side.bars(tick.advantage))
        for key in self.known:
            for tick in self._ticks_of(key):
                if not any(map(tick.advantage.repeats, self.side.advantages)):
                    yield tick

    def tick(self, key: str) -> Tick:
        for tick in (*self.weaknesses, *self._ticks_of(key.partition("-")[0])):
            if tick.key == key:
                return tick
        raise Refusal(_CHANGED)

    def opponent(self, key: str) -> Known:
        if key not in self.known:
            raise Refusal(_CHANGED)
        return self.known[key]

    def _ticks_of(self, key: str) -> list[Tick]:
        known = self.known.get(key)
        advantages = known.advantages() if known else []
        return [Tick(f"{key}-{option_key(each.text)}", each, known) for each in advantages]


def candidates(
    game: FictionFirst, turn: Turn, number: Id, people: Sequence[Entry] = ()
) -> Candidates:
    """Build the offer. `people` are those in the table's notebook that the mover may read."""
    side = contests.opposition(game, turn, number).as_the_gm_wrote_it()
    past = {
        option_key(each.name): Known(
            each.name, (each.by, *each.cowriters), each.environment, each.advantages
        )
        for each in game.opponents
    }
    noted: dict[str, Known] = {}
    for entry in people:
        key = option_key(name := entry.name[:LONGEST_NAME].strip())
        so_far = noted.get(key) or past.get(key) or Known(name, entry.named_by(), met=False)
        noted[key] = replace(so_far, written=[*so_far.written, entry])
    everyone = past | noted
    # One from each in turn, so that neither list crowds the other out of a menu.
    order = chain([option_key(side.name)], *zip_longest(past, noted))
    known = {key: everyone[key] for key in order if key and key in everyone}

    weaknesses = []
    for seat in game.contests.open[number].player.seats:
        for fact in game.sheet(seat).weaknesses:
            weakness = Advantage.of_fact(turn.roster.person(seat), fact)
            weakness.seat = seat
            weaknesses.append(Tick(f"{seat}-{fact.key}", weakness))
    return Candidates(side, known, weaknesses)


def oppose(
    game: FictionFirst,
    turn: Turn,
    number: Id,
    offered: Candidates,
    name: str,
    outcome: str,
    typed: str = "",
    *,
    known: str = "",
    picked: Sequence[str] = (),
    environment: bool = False,
    instinct: bool = False,
) -> None:
    """State the opposition with picks from the offer. With no name, a tick says who it is."""
    ticks = [offered.tick(key) for key in picked]
    opponent = offered.opponent(known) if known else None
    if not (opponent or name.strip()):
        opponent = next((tick.opponent for tick in ticks if tick.opponent), None)
    if opponent:
        if fold(name.strip()) not in ("", fold(opponent.name), fold(offered.side.name)):
            raise Refusal(
                _(
                    "You picked {picked} but typed “{typed}”. Clear the name, or pick again.",
                    picked=opponent.name,
                    typed=name[:LONGEST_NAME],
                )
            )
        name, environment = opponent.name, environment or opponent.environment
    advantages = [tick.advantage for tick in ticks]
    contests.oppose(
        game,
        turn,
        number,
        name,
        outcome,
        typed,
        environment=environment,
        instinct=instinct,
        ticked=advantages,
    )
    if opponent:
        side = game.contests.open[number].opposition
        side.named_by, side.conamers = opponent.named_by[0], opponent.named_by[1:]
