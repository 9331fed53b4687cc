"""What a cog draws: plain values, with no Discord in them. `bot.messages` sends them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Protocol

from rules.core import Seat

MOST_OPTIONS = 25
"""Discord's limit for a menu, and for the suggestions of an autocomplete."""
TABLE_CARD = -1
"""The id of the table's own card, which is no thing in play. Its newest copy is kept current."""


@dataclass(slots=True)
class Button:
    """Made by `Control.button`. It sets a value, since a double click comes twice."""

    label: str
    verb: str
    arg: str | int = ""
    emoji: str | None = None
    style: Literal["secondary", "primary", "success", "danger"] = "secondary"
    disabled: bool = False

    def ticked(self, on: bool) -> "Button":
        """Show the button as switched on, if it is."""
        return replace(self, emoji="✅", style="success") if on else self


@dataclass(slots=True)
class Option:
    """One choice in a menu or a form."""

    label: str
    value: str
    hint: str = ""


@dataclass(slots=True)
class Menu:
    """A list to pick one option from, made by `Dropdown.menu`."""

    placeholder: str
    verb: str
    options: Sequence[Option]
    arg: str | int = ""


@dataclass(slots=True)
class File:
    """An attachment. A .jpeg or .png is shown as a picture."""

    name: str
    text: str | bytes
    alt: str = ""


class Picture(Protocol):
    """A value that can draw itself as a PNG. It is drawn off the event loop."""

    def draw(self) -> bytes: ...


@dataclass(slots=True)
class Card:
    """One message. Text that is not `Md` is escaped, and a body too long is attached whole."""

    title: str = ""
    body: Sequence[str] = ()
    """Paragraphs. Empty ones are left out."""
    prompt: str = ""
    """What to do next, shown above the controls after the names of those it waits for."""
    waits_for: Sequence[Seat] = ()
    controls: Sequence[Sequence[Button] | Menu] = ()
    """Rows. Empty ones are left out."""
    id: int = 0
    """The thing in play that this shows, set by `Table.card`. Without one it is never redrawn."""
    files: Sequence[File] = ()
    picture: Picture | None = None
    reactions: Mapping[str, Button] = field(default_factory=dict)
    """Emoji to put on the message, each with the button that stands in where we may not react."""
    colour: int | None = None
    """Defaults to the colour of the table's game."""
    tellable: bool | None = None
    """Whether it has **What happened?**. Unless told, it does once it waits for nobody."""
    alt: str = ""
    """What the picture shows, for a screen reader."""


class Topic(NamedTuple):
    """One screen of `/help`. Its text is our own Markdown: a bare phrase, or `Md`."""

    title: str
    text: str


def note(*paragraphs: str, buttons: Sequence[Button] = ()) -> Card:
    """Make a message with no title or frame."""
    return Card(body=paragraphs, controls=[buttons])
