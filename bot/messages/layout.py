"""Turn a card into a Components V2 message that is within Discord's limits."""

import io
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import discord
from discord.components import TextDisplay

from bot.cards import TABLE_CARD, Button, Card, File, Menu, Option
from bot.messages import render_queue
from bot.messages.custom_id import Address, custom_id
from bot.messages.internals import RawView
from bot.messages.view import TableView, mention
from bot.text import (
    Md,
    clip,
    escape,
    join,
    labelled,
    lines,
    md,
    size,
    small,
    unescape,
    without_spoilers,
)
from rules.core import Roster, _

TEXT_LIMIT = 3800  # of Discord's 4,000, leaving room for a word about what was left out
PLAIN_LIMIT = 2000
LONGEST_PROMPT = 2000  # enough to mention sixty players
SHORTEST_LINE = 80
ROW = 5
PICTURE = "picture.png"

# Discord's component types.
ACTION_ROW, BUTTON, SELECT, TEXT, GALLERY, FILE, SEPARATOR, CONTAINER = 1, 2, 3, 10, 12, 13, 14, 17
STYLES = {style.name: style.value for style in discord.ButtonStyle}

Component = dict[str, Any]


@dataclass(slots=True)
class Layout(RawView):
    """A card as Discord takes it."""

    card: Card
    table: TableView | None
    text: str
    prompt: str
    awaited: list[int]
    """The users whom the prompt mentions."""
    files: list[File]
    stand_ins: bool = False
    size: int = field(default=0, init=False)
    """The bytes in its `uploads`, once they are made."""

    @property
    def has_uploads(self) -> bool:
        return bool(self.files or self.card.picture)

    @property
    def is_plain(self) -> bool:
        """Whether its `words` are all that there is to it."""
        card = self.card
        extras = card.title or self.prompt or any(card.controls) or self.has_uploads
        return not extras and size(self.text) <= PLAIN_LIMIT

    @property
    def words(self) -> str:
        """What it comes to as a plain message, for a notification."""
        if not self.prompt:
            return clip(self.text if self.is_plain else without_spoilers(self.text), PLAIN_LIMIT)
        title = self.card.title and md("**{}**", self.card.title)
        return clip(lines(Md(self.prompt), title), PLAIN_LIMIT)

    @property
    def texts(self) -> list[str]:
        return [text for text in (self.text, self.prompt) if text]

    async def uploads(self) -> list[discord.File]:
        files = self.files
        if picture := self.card.picture:
            files = [File(PICTURE, await render_queue.draw(picture, self._table_id)), *files]
        data = {f.name: f.text.encode() if isinstance(f.text, str) else f.text for f in files}
        self.size = sum(map(len, data.values()))
        return [discord.File(io.BytesIO(each), name) for name, each in data.items()]

    def without_files(self, why: str) -> "Layout":
        bare = replace(self.card, picture=None)
        return replace(self, card=bare, files=[], prompt=lines(small(why), Md(self.prompt)))

    def to_components(self) -> list[Component]:
        card = self.card
        items: list[Component] = [{"type": TEXT, "content": self.text}] if self.text else []
        if card.picture:
            alt = clip(unescape(escape(card.alt or card.title)), 1000)
            picture = {"media": {"url": f"attachment://{PICTURE}"}, "description": alt or None}
            items.append({"type": GALLERY, "items": [picture]})
        items += map(_file, self.files)
        if self.prompt:
            items += [{"type": SEPARATOR}, {"type": TEXT, "content": str(self.prompt)}]
        items += [{"type": ACTION_ROW, "components": row} for row in self._rows()]
        if not card.title:
            return items
        colour = card.colour or (self.table.colour if self.table else None)
        return [{"type": CONTAINER, "accent_color": colour, "components": items}]

    def walk_children(self) -> Iterator[object]:
        """Yield its text as any view would, for whoever inspects what is being sent."""
        return map(discord.ui.TextDisplay, self.texts)

    @property
    def _table_id(self) -> int:
        return self.table.id if self.table else 0

    def _rows(self) -> Iterator[list[Component]]:
        card = self.card
        for row in [list(card.reactions.values()) if self.stand_ins else [], *card.controls]:
            if isinstance(row, Menu):
                yield [self._menu(row)]
            else:
                for first in range(0, len(row), ROW):
                    yield [self._button(button) for button in row[first : first + ROW]]

    def _button(self, button: Button) -> Component:
        component = {
            "type": BUTTON,
            "style": STYLES[button.style],
            "label": clip(button.label, 80),
            "custom_id": self._address(button),
            "disabled": button.disabled,
        }
        if button.emoji:
            component["emoji"] = {"name": button.emoji}
        return component

    def _menu(self, menu: Menu) -> Component:
        return {
            "type": SELECT,
            "custom_id": self._address(menu),
            "placeholder": clip(menu.placeholder, 150),
            "options": [option.to_dict() for option in select_options(menu.options)],
            "min_values": 1,
            "max_values": 1,
        }

    def _address(self, control: Button | Menu) -> str:
        card = 0 if self.card.id == TABLE_CARD else self.card.id
        return custom_id(control.verb, self._table_id, card, control.arg)


def _file(file: File) -> Component:
    """Show a file, behind a spoiler if its name says so or it is text that has one."""
    address = {"url": f"attachment://{file.name}"}
    if file.name.endswith((".jpeg", ".png")):
        picture = {"media": address, "description": clip(file.alt, 1000) or None}
        return {"type": GALLERY, "items": [picture | {"spoiler": file.name.startswith("SPOILER_")}]}
    text = file.text.encode() if isinstance(file.text, str) else file.text
    spoiler = file.name.endswith((".md", ".txt")) and b"||" in text
    return {"type": FILE, "file": address, "spoiler": spoiler}


def lay_out(card: Card, table: TableView | None, *, stand_ins: bool = False) -> Layout:
    """Word a card, with `stand_ins` for its reactions if asked. Its picture is not drawn yet."""
    roster = table.roster() if table and card.waits_for else None
    text, prompt, whole = _texts(card, roster)
    awaited = [p.id for seat in card.waits_for if (p := roster.players[seat])] if roster else []
    files = [*card.files, whole] if whole else list(card.files)
    return Layout(card, table, text, prompt, list(dict.fromkeys(awaited)), files, stand_ins)


def texts(card: Card, table: TableView | None) -> tuple[str, str, File | None]:
    """Return the card's text and its prompt, and the whole text if it had to be cut."""
    return _texts(card, table.roster() if table and card.waits_for else None)


def _texts(card: Card, roster: Roster | None) -> tuple[str, str, File | None]:
    title = clip(md("### {}", card.title), 300) + "\n" if card.title else ""
    prompt = clip(_prompt(card, roster), LONGEST_PROMPT) if card.prompt else ""
    # Small print hangs from the paragraph before it.
    body = join("\n\n", card.body).replace("\n\n-# ", "\n-# ")
    room = TEXT_LIMIT - size(title + prompt)
    if size(body) <= room:
        return (title + body).strip(), prompt, None
    whole = File("whole.txt", unescape(join("\n\n", [card.title, Md(body)])))
    cut = small(_("Shortened to fit. The file has all of it."))
    return f"{title}{_shorten(body, room)}\n{cut}", prompt, whole


def _prompt(card: Card, roster: Roster | None) -> Md:
    if not roster:
        return escape(card.prompt)
    awaited = join(", ", [mention(roster, seat) for seat in card.waits_for])
    return Md(f"👉 {labelled(awaited, card.prompt)}")


def _shorten(body: str, room: int) -> str:
    """Cut the longest lines first, so that every line keeps its start for as long as it can."""
    whole = body.split("\n")
    sizes = [size(line) for line in whole]
    widths = range(SHORTEST_LINE, room)
    fitting = bisect_right(widths, room, key=lambda width: sum(min(s, width) + 1 for s in sizes))
    width = widths[max(fitting - 1, 0)]
    return clip("\n".join(clip(line, width) for line in whole), room)


def select_options(
    options: Sequence[Option], chosen: Sequence[str] = ()
) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(option.label, 100),
            value=option.value,
            description=clip(option.hint, 100) or None,
            default=option.value in chosen,
        )
        for option in options
    ]


def shown_text(message: discord.Message | discord.MessageSnapshot) -> list[str]:
    """Return the text that a card shows now, then its prompt if it has one."""
    return [each.content for each in _walk(message.components) if isinstance(each, TextDisplay)]


def shows_files(message: discord.Message) -> bool:
    """Look at its components, since Discord leaves the files in them out of `attachments`."""
    kinds = discord.FileComponent, discord.MediaGalleryComponent
    return any(isinstance(each, kinds) for each in _walk(message.components))


def cards_on(message: discord.Message) -> set[int]:
    """Return the ids of the cards that a message's controls lead to."""
    controls = [getattr(each, "custom_id", None) or "" for each in _walk(message.components)]
    return {Address.parse(control).card for control in controls} - {0}


def _walk(components: Iterable[object]) -> Iterator[object]:
    for component in components:
        yield component
        yield from _walk(getattr(component, "children", ()))


def is_current(message: discord.Message, card: Card, table: TableView) -> bool:
    return shown_text(message) == lay_out(card, table).texts
