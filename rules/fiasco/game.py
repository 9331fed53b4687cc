"""A game of Fiasco: whose move it is, and what becomes of a seat whose player goes."""

from typing import Any, ClassVar, Self, TypeVar

from pydantic import model_validator

from rules.core import Id, Line, Name, Part, Refusal, Seat, Turn, _, joined
from rules.core.table import acts_as_gm
from rules.fiasco import checks, telling
from rules.fiasco.board import Board, Character
from rules.fiasco.phases import Lobby, Montage, Phase, Scene, Tilt

MOVED_ON = _("The game has moved on from that card. /table show finds the one in play.")

P = TypeVar("P")


class Fiasco(Board):
    """The whole game, as the rules change it."""

    key: ClassVar[str] = "fiasco"
    version: ClassVar[int] = 2
    gm_title: ClassVar[str] = _("host")
    gm_plays: ClassVar[bool] = True

    @model_validator(mode="after")
    def _possible(self) -> Self:
        checks.check(self)
        return self

    @classmethod
    def gm_heading(cls) -> str:
        return _("Host")

    @classmethod
    def upgrade(cls, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Format 1 knew only seats, and each person had the number of theirs."""
        if version != 1:
            return super().upgrade(state, version)
        phase = state["phase"]
        for note in (state.get("notes") or {}).get("lines", []):
            note["person"] = note["seat"]
        if "stand_in" in phase:
            phase["stand_in_person"] = phase["stand_in"]
        if "lines" in phase:
            phase["tellers"] = {seat: int(seat) for seat in phase["lines"]}
        for character in state["circle"]:
            seat = character["seat"]
            if throw := phase.get("throws", {}).get(str(seat)):
                throw |= {"person": seat, "by_person": throw["by"]}
                if phase["kind"] != "tilt roll":
                    character["fate"] = {"person": seat, "posthumous": character.get("dead", False)}
        return state

    def portraits(self) -> list[tuple[Name, str]]:
        """A character whose fate is told stays with whoever played them to it."""
        return [
            (
                self.credit(c.seat, c.fate.person if c.fate else None),
                joined([c.pronouns, c.about, telling.epitaph(c)], " · "),
            )
            for c in self.circle
        ]

    def unrecorded(self) -> list[Line]:
        return telling.montage(self, self.phase) if isinstance(self.phase, Montage) else []

    def close(self, turn: Turn) -> None:
        telling.record(turn, telling.loose_ends(self))

    def reopen(self, turn: Turn) -> None:
        if not self.waiting():
            epilogue = _(
                "Every fate is told, so no scene is left to play. "
                "Add an epilogue with /story write, and /table end makes the book again."
            )
            turn.say(epilogue)

    # Players who come and go

    def forget(self, turn: Turn) -> None:
        if self.notes:
            self.notes.lines = [note for note in self.notes.lines if note.person != turn.person]
        if isinstance(self.phase, Montage):
            self.phase.forget(turn.person)
        if turn.seat not in self.seats:
            return
        if isinstance(self.phase, Lobby):
            self.unseat(self.phase, turn.seat)
            return
        character = self.character(turn.seat)
        character.name = character.pronouns = character.about = ""
        self.send_away(turn.seat)

    def welcome(self, seat: Seat) -> None:
        """The heir casts their own vote, and is not quoted for the leaver's lines."""
        self._note_return(seat)
        if self.notes:
            self.notes.lines = [note for note in self.notes.lines if note.seat != seat]
        if isinstance(self.phase, Scene) and self.phase.undecided:
            self.phase.votes.pop(seat, None)
            self.phase.reactions.by.pop(seat, None)

    def is_away(self, seat: Seat) -> bool:
        return self.character(seat).away if seat in self.seats else seat == self.absent_host

    def unseat(self, lobby: Lobby, seat: Seat) -> None:
        self.circle.remove(self.character(seat))
        if lobby.first == seat:
            lobby.first = None

    def send_away(self, seat: Seat) -> None:
        self.character(seat).away = True
        if isinstance(self.phase, Scene) and self.phase.undecided:
            self.phase.votes.pop(seat, None)
            self.phase.tally(len(self.voters))

    def _note_return(self, seat: Seat) -> None:
        if seat in self.seats:
            self.character(seat).away = False
        if seat == self.absent_host:
            self.absent_host = None

    # Whose move it is

    def at(self, card: Id, phase: type[P], otherwise: str = MOVED_ON) -> P:
        """Return the phase that a move belongs to, refusing a move made on any other card."""
        if card != self.card:
            raise Refusal(MOVED_ON)
        if not isinstance(self.phase, phase):
            raise Refusal(otherwise)
        return self.phase

    def move_on(self, turn: Turn, phase: Phase) -> None:
        # Choosing the Tilt is in the same chapter as rolling for it.
        if phase.kind != self.phase.kind and not isinstance(phase, Tilt):
            self.chapter_card = turn.new_id()
        self.phase = phase
        self.card = turn.new_id()

    def take_part(self, turn: Turn) -> Character:
        """Refuse an onlooker. A player who acts is no longer away."""
        if turn.seat in self.seats:
            self._note_return(turn.seat)
            return self.character(turn.seat)
        if isinstance(self.phase, Lobby):
            raise Refusal(_("You have no seat in this game. Press [[Join]] first."))
        raise Refusal(_("You have no seat in this game. Enjoy the show."))

    def take_part_or_host(self, turn: Turn) -> None:
        if turn.by_gm:
            self._note_return(turn.seat)
        else:
            self.take_part(turn)

    def move_for(self, turn: Turn, seat: Seat) -> list[Part]:
        """Allow a seat's move from its player or a stand-in, and return words naming the latter."""
        self.take_part(turn)
        if turn.seat == seat:
            return []
        if seat in self.present:
            raise self._not_yours(seat)
        return telling.stood_in(self, turn.seat)

    def move_as_host(self, turn: Turn) -> list[Part]:
        """Allow the host's move. Nobody need wait for a host who is away, or has no seat."""
        self.take_part_or_host(turn)
        if turn.gm in self.seats and not acts_as_gm(self, turn):
            raise self._not_yours(turn.gm)
        return [] if turn.by_gm else telling.stood_in(self, turn.seat)

    def _not_yours(self, seat: Seat) -> Refusal:
        who = self.who(seat)
        return Refusal(_("That move is for {who}. If they have gone, use /fiasco away.", who=who))
