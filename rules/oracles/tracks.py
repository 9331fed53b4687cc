"""A number that moves between two ends, such as stress, oil or a clock."""

from typing import Self

from pydantic import model_validator

from rules.core import Model, ensure


class Track(Model):
    """The range alone. Whoever has the track keeps its value."""

    low: int = 0
    high: int

    @model_validator(mode="after")
    def _possible(self) -> Self:
        ensure(self.low <= self.high, "a track runs upwards")
        return self

    def __contains__(self, value: int) -> bool:
        return self.low <= value <= self.high

    def moved(self, value: int, by: int = 0) -> int:
        """Return the value after a change, which stops at either end."""
        return min(max(value + by, self.low), self.high)
