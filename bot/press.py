"""A press: one thing that one person did, be it a command, a click, a form or a reaction."""

from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, cast

import discord

from bot import controls
from bot.cards import Button, Card, note
from bot.forms import Answers, Form, modal, read_answers
from bot.language import ENGLISH, language_of, speaking
from bot.messages import send
from bot.messages.custom_id import Address
from bot.messages.errors import cause
from bot.messages.internals import attachments_of
from bot.messages.invite import joined_server
from bot.messages.layout import lay_out
from bot.messages.requests import REQUEST_ERRORS, in_time, seconds_for
from bot.messages.responder import Responder
from bot.messages.view import TableView
from rules.core import Player, Refusal, _
from rules.core.admission import require_admitted

Person = discord.User | discord.Member


class Where(NamedTuple):
    """A channel, or a thread with the channel or forum that it is under."""

    channel: int
    parent: int = 0
    public_thread: bool = False

    @classmethod
    def of(cls, channel_id: int, channel: object) -> Self:
        if isinstance(channel, discord.Thread):
            return cls(channel_id, channel.parent_id, not channel.is_private())
        return cls(channel_id)

    @property
    def channels(self) -> list[int]:
        """Return the channels whose games can be played here, the nearest first."""
        return [self.channel, self.parent] if self.public_thread else [self.channel]

    @classmethod
    def asked(cls, interaction: discord.Interaction) -> Self:
        return cls.of(interaction.channel_id or 0, interaction.channel)


def player_of(person: Person) -> Player:
    if person.bot:
        raise Refusal(
            _("{name} is a bot, and bots don't play. Pick a person.", name=person.display_name)
        )
    return Player(id=person.id, name=" ".join(person.display_name.split())[:100] or person.name)


async def download(file: discord.Attachment) -> bytes:
    try:
        return await in_time(file.read(), seconds_for(file.size))
    except REQUEST_ERRORS:
        raise Refusal(_("Discord wouldn't hand over that file. Please attach it again.")) from None


@dataclass(slots=True)
class Press:
    """Who did what, and where; and the ways to answer them."""

    responder: Responder
    address: Address
    """For a command, the verb is its name."""
    user: int
    person: Person | None = None
    """Discord does not say who removed a reaction, beyond their id."""
    guild: int = 0
    """Zero outside a server that the bot has joined."""
    moderator: bool = False
    message: int | None = None
    """The message that was pressed or reacted to."""
    interaction: discord.Interaction | None = None
    answers: Answers = field(default_factory=dict)
    """A form's fields as submitted or, after Edit, as they were refused."""
    choice: str = ""
    """The value picked from a menu."""
    committed: bool = False
    """Its move is saved, and stands whatever happens next."""
    table: TableView | None = None
    """The table that its answers belong to, as the router found it."""
    server_language: str = ENGLISH

    @classmethod
    def of(cls, interaction: discord.Interaction, address: Address) -> Self:
        data = cast("dict[str, Any]", interaction.data)
        return cls(
            Responder(
                interaction.client, interaction.channel_id or 0, interaction.guild_id, interaction
            ),
            address,
            user=interaction.user.id,
            person=interaction.user,
            guild=joined_server(interaction) or 0,
            moderator=interaction.permissions.manage_messages,
            message=interaction.message.id if interaction.message else None,
            interaction=interaction,
            answers=read_answers(data.get("components", ())),
            choice="".join(data.get("values", ())),
        )

    @classmethod
    def reaction(
        cls, client: discord.Client, event: discord.RawReactionActionEvent, verb: str
    ) -> Self:
        """Make a press with nothing to answer on, so that a refusal of it goes unsaid."""
        return cls(
            Responder(client, event.channel_id, event.guild_id),
            Address(verb),
            user=event.user_id,
            person=event.member,
            guild=event.guild_id or 0,
            message=event.message_id,
        )

    @classmethod
    def by_bot(cls, client: discord.Client, channel: int, address: Address) -> Self:
        """Make a press for the bot's own business at a table. It moves from the GM's seat."""
        guild = getattr(client.get_channel(channel), "guild", None)
        server = guild.id if guild else None
        return cls(Responder(client, channel, server), address, user=0, guild=server or 0)

    @property
    def channel(self) -> int:
        return self.responder.channel

    @property
    def where(self) -> Where:
        if self.interaction:
            return Where.asked(self.interaction)
        guild = self.responder.client.get_guild(self.responder.guild or 0)
        return Where.of(self.channel, guild and guild.get_thread(self.channel))

    @property
    def public_language(self) -> str:
        return self.table.language if self.table else self.server_language

    @property
    def own_language(self) -> str:
        locale = self.interaction and self.interaction.locale
        return language_of(locale) or self.public_language

    def publicly(self) -> AbstractContextManager[None]:
        """Speak as everyone here does, to draw something for `post`. A move does so by itself."""
        return speaking(self.public_language)

    def privately(self) -> AbstractContextManager[None]:
        """Speak the presser's language, as a handler does unless it says otherwise."""
        return speaking(self.own_language, buttons=self.public_language)

    def borrowed_seat(self) -> str:
        """Name the presser's seat if a hand-over put them there, so that a form can tell."""
        roster = self.table.roster() if self.table else None
        seat = roster.find(self.user) if roster else None
        return str(seat) if roster and seat in roster.people else ""

    @property
    def player(self) -> Player:
        if not self.person:
            raise Refusal(_("You have no seat at this table."))
        return player_of(self.person)

    @property
    def uploads(self) -> list[discord.Attachment]:
        return attachments_of(self.interaction) if self.interaction else []

    @property
    def card(self) -> int:
        return self.address.card

    @property
    def arg(self) -> str:
        return self.address.arg

    def text(self, key: str) -> str:
        return "".join(self.picks(key))

    def picks(self, key: str) -> list[str]:
        return self.answers.get(key, [])

    async def member(self, user: int) -> Person:
        """Ask Discord for someone in this server. Without the members intent, none is cached."""
        guild = self.interaction and self.interaction.guild
        with suppress(*REQUEST_ERRORS):
            if guild:
                return await in_time(guild.fetch_member(user))
        raise Refusal(_("I can't find them in this server just now."))

    async def whisper(self, card: Card | str, *, replace: bool = False) -> None:
        """Answer in private; with `replace`, in place of the private card that was pressed."""
        card = note(card) if isinstance(card, str) else card
        with self.privately():
            await self.responder.whisper(card, replacing=replace, table=self.table)

    async def post(self, card: Card | str, channel: int = 0) -> None:
        """Answer in public, with something that is not a move; here, or in another `channel`."""
        card = note(card) if isinstance(card, str) else card
        try:
            with self.publicly():
                await send.post(self.responder, lay_out(card, self.table), channel=channel)
        except REQUEST_ERRORS as error:
            if channel in (0, self.channel):
                await self.whisper(_("I couldn't post that: {cause}.", cause=self.explain(error)))

    async def edit(self, card: Card, message: int | None = None) -> bool:
        """Redraw a public message, by default the pressed one. Tell whether that could be done."""
        if not (message := message or (None if self.responder.from_private else self.message)):
            return False
        with suppress(*REQUEST_ERRORS), self.publicly():
            await send.edit(self.responder, message, lay_out(card, self.table))
            return True
        return False

    async def react(self, message: int, emoji: str, *, remove: bool = False) -> bool:
        """Add or remove the bot's own reaction, and tell whether that could be done."""
        with suppress(*REQUEST_ERRORS):
            await (send.unreact if remove else send.react)(self.responder, message, emoji)
            return True
        return False

    def explain(self, error: Exception) -> str:
        """Say why a request about this channel failed, naming the permission if one is missing."""
        return cause(error, self.interaction and self.interaction.channel)

    async def defer(self) -> None:
        """Tell Discord to wait, before anything slow is drawn, read or uploaded."""
        await self.responder.defer()

    async def ask_first(self, question: str, *answers: Button) -> None:
        """Ask in private whether to go ahead, with a way to back out."""
        buttons = [*answers, controls.NEVER_MIND.button(_("Cancel"))]
        await self.whisper(note(question, buttons=buttons), replace=True)

    async def ask(self, form: Form, *, anyone: bool = False) -> None:
        """Open a form about the pressed card, with the pressed control's `arg`.

        A closed table would refuse an outsider's answers, unless the form is for `anyone`.
        """
        if self.table and not anyone:
            require_admitted(self.table.roster(), self.user, moderator=self.moderator)
        # A control whose table is out of reach must not open a form for another table here.
        table = self.table.id if self.table else self.address.table
        address = Address(form.verb, table, self.card, form.arg or self.arg)
        await self.responder.ask(modal(form, address, self.answers, self.borrowed_seat()))
