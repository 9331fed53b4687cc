"""The rolls that a table has in play: those still open, and its newest results."""

from collections.abc import MutableMapping
from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field, model_validator

from rules.core.model import Id, Model, ensure
from rules.core.phrase import _
from rules.core.shelf import EachShelved, Tracked
from rules.core.story import Refusal

MOST_OPEN = 10
RESULTS_KEPT = 20

Open = TypeVar("Open", bound=Model)
Result = TypeVar("Result", bound=Model)


class Rolls(Model, Generic[Open, Result]):
    """Each roll keeps its id, and so its card, when it goes from open to a result."""

    open: dict[Id, Open] = Field(default_factory=dict, max_length=MOST_OPEN)
    results: EachShelved[Annotated[MutableMapping[Id, Result], Field(max_length=RESULTS_KEPT)]] = (
        Field(default_factory=Tracked)
    )

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(self.open.keys().isdisjoint(self.results), "a roll is open or rolled, not both")
        return self

    def add(self, roll: Id, opened: Open) -> None:
        if len(self.open) == MOST_OPEN:
            raise Refusal(
                _(
                    "{most} rolls are open already. Roll or cancel one; /table show finds them.",
                    most=MOST_OPEN,
                )
            )
        self.open[roll] = opened

    def settle(self, roll: Id, result: Result) -> None:
        self.open.pop(roll, None)
        self.results[roll] = result
        if len(self.results) > RESULTS_KEPT:
            del self.results[next(iter(self.results))]

    def still_open(self, roll: Id) -> Open:
        if roll in self.results:
            raise Refusal(_("Those dice have already fallen. Use /roll for a new roll."))
        if roll not in self.open:
            raise Refusal(_("That roll is no longer open. Use /roll for a new one."))
        return self.open[roll]

    def result(self, roll: Id) -> Result:
        if roll not in self.results:
            raise Refusal(
                _(
                    "That result was taken back, or is older than the last {kept}. "
                    "/table show has what is in play, and /table recap the story so far.",
                    kept=RESULTS_KEPT,
                )
            )
        return self.results[roll]
