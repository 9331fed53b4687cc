"""Showing a long list a page at a time."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from bot.cards import Button
from rules.core import _

T = TypeVar("T")


class Page(NamedTuple, Generic[T]):
    """One page of a list. Pages are numbered from 0."""

    items: Sequence[T]
    number: int
    last: int

    def buttons(self, button: Callable[[str, int], Button]) -> list[Button]:
        """Make **Previous** and **Next**, given how to make a button from a label and a page."""
        previous, next_ = button(_("Previous"), self.number - 1), button(_("Next"), self.number + 1)
        previous.disabled, next_.disabled = self.number == 0, self.number == self.last
        return [previous, next_] if self.last else []


def pages(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def page_of(items: Sequence[T], size: int, number: int) -> Page[T]:
    """Return a page, or the nearest one if the list has shrunk since its button was drawn."""
    every = pages(items, size) or [()]
    number = max(min(number, len(every) - 1), 0)
    return Page(every[number], number, len(every) - 1)
