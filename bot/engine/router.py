"""Every press comes in here: once only, to its handler, and always answered."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import suppress

import discord

from bot.cache import LruCache
from bot.cards import Button, note
from bot.controls import ASK_TO_JOIN, EDIT, NEVER_MIND, UNKNOWN
from bot.db.drafts import Drafts
from bot.db.errors import DatabaseError, explain
from bot.db.servers import Servers
from bot.engine.engine import Engine, NoTable
from bot.language import language_of
from bot.messages.custom_id import Address
from bot.messages.internals import release
from bot.messages.view import sentence
from bot.offers import Offers
from bot.press import Press
from bot.text import small
from rules.core import Part, Refusal, Roster, _
from rules.core.admission import NotAdmitted

log = logging.getLogger(__name__)

Handler = Callable[[Press], Awaitable[None]]

EVENTS_REMEMBERED = 5000
WORTH_HANDING_BACK = 20


class Router:
    """Finds a control's handler by its verb alone, so that it works after any restart."""

    def __init__(self, engine: Engine, drafts: Drafts, servers: Servers, offers: Offers) -> None:
        self.controls: dict[str, Handler] = {EDIT.verb: self._edit, NEVER_MIND.verb: _never_mind}
        self.submits: dict[str, Handler] = {}
        self._engine = engine
        self._drafts = drafts
        self._servers = servers
        self._offers = offers
        self._seen: LruCache[Hashable, None] = LruCache(EVENTS_REMEMBERED)
        self._running: set[asyncio.Task[object] | None] = set()
        self._closing = False

    def first_time(self, event: Hashable) -> bool:
        """Tell whether an event is new. Discord can deliver one twice."""
        if event in self._seen:
            return False
        self._seen.put(event, None)
        return True

    async def route(self, interaction: discord.Interaction) -> None:
        """Handle a click, a pick from a menu or a submitted form."""
        custom_id = interaction.custom_id or ""
        if not _is_form(interaction):
            address = Address.parse(custom_id)
            await self.answer(interaction, address, self.controls.get(address.verb, unknown))
            return
        address, seat = Address.parse_form(custom_id)

        async def submit(press: Press) -> None:
            if address.table and seat != press.borrowed_seat():
                raise Refusal(
                    _("Your seat changed hands while that form was open, so nothing has changed.")
                )
            await self.submits.get(address.verb, unknown)(press)

        await self.answer(interaction, address, submit)

    async def answer(
        self, interaction: discord.Interaction, address: Address, handler: Handler
    ) -> None:
        if self.first_time(interaction.id):
            await self.handle(Press.of(interaction, address), handler)
            release(interaction)

    async def handle(self, press: Press, handler: Handler) -> None:
        """Run a handler, turning whatever goes wrong into a private sentence."""
        if self._closing:
            restarting = _("I'm restarting, so nothing changed. Try again in a minute.")
            await self._decline(press, restarting)
            return
        task = asyncio.current_task()
        self._running.add(task)
        try:
            await self._set_table_and_language(press)
            with press.privately():
                await self._run(press, handler)
                # Not if it was cancelled at shutdown, when "Done" could be untrue.
                await press.responder.finish()
        finally:
            self._running.discard(task)

    async def _set_table_and_language(self, press: Press) -> None:
        if not (interaction := press.interaction):
            return
        chosen = self._servers.languages.get(press.guild or 0)
        locale = interaction.guild_locale if interaction.guild_id else interaction.locale
        press.server_language = chosen or language_of(locale) or press.server_language
        if press.guild:
            with suppress(DatabaseError):  # the handler meets it again, if it needs the table
                press.table = await self._engine.view(press)

    async def _run(self, press: Press, handler: Handler) -> None:
        try:
            await handler(press)
        except NoTable as refusal:
            if press.interaction:
                question = sentence(_roster(press), refusal.phrases)
                await press.whisper(await self._offers.invitation(press.guild, question))
        except NotAdmitted as refusal:
            await self._decline(
                press, *refusal.phrases, offer=[ASK_TO_JOIN.button(_("Ask to join"))]
            )
        except Refusal as refusal:
            await self._decline(press, *refusal.phrases)
            with suppress(Refusal, DatabaseError):
                await self._engine.repair_cards(press)
        except Exception as error:
            await self._apologise(press, error)

    async def drain(self, seconds: float) -> None:
        """Take no new presses, and give those that are running this long to finish."""
        self._closing = True
        if tasks := [task for task in self._running if task]:
            await asyncio.wait(tasks, timeout=seconds)
        for task in tasks:
            task.cancel()

    async def _apologise(self, press: Press, error: Exception) -> None:
        # Never the user or what they typed: this may be an X-card.
        where = f"table {press.table.id}" if press.table else f"channel {press.channel}"
        if isinstance(error, DatabaseError):
            log.error("%s: %s failed: %s (%s)", where, press.address.verb, explain(error), error)
            sorry = _(
                "Nothing changed, because {cause}. Tell whoever runs the bot.", cause=explain(error)
            )
        else:
            log.error("%s: %s failed", where, press.address.verb, exc_info=error)
            sorry = _(
                "Something went wrong on my side, and nothing changed. It is in the bot's log."
            )
        if press.committed:
            sorry = _(
                "That counted, but I couldn't show it. /table show posts the table as it stands."
            )
        buttons = await self._keep_draft(press)
        typed = [] if buttons or press.committed else _handed_back(press)
        await press.whisper(note(sorry, *typed, buttons=buttons))

    async def _decline(self, press: Press, *parts: Part, offer: Sequence[Button] = ()) -> None:
        if press.interaction:
            roster = _roster(press)
            hint = "" if roster.players[roster.gm] else await self._vacancy(press)
            edit = await self._keep_draft(press)
            # A form that can no longer be reopened must not take its words with it.
            typed = _handed_back(press) if press.answers and not edit else []
            await press.whisper(
                note(sentence(roster, parts), small(hint), *typed, buttons=[*offer, *edit])
            )

    async def _vacancy(self, press: Press) -> str:
        table = press.table and await self._engine.read_channel(press.where, past=True)
        return table.vacancy() if table else ""

    async def _keep_draft(self, press: Press) -> list[Button]:
        """Save a form that did not go through, and return the button that reopens it."""
        address = press.address
        submitted = press.interaction and _is_form(press.interaction)
        if not submitted or press.committed or address.verb not in self.controls:
            return []
        try:
            typed = json.dumps(press.answers)
            await self._drafts.keep(press.user, press.channel, str(address), typed)
        except DatabaseError:
            return []
        return [EDIT.button(_("Edit"), str(address), emoji="✏️", style="primary")]

    async def _edit(self, press: Press) -> None:
        """Reopen a refused form through the control of the same verb."""
        draft = await self._drafts.find(press.user, press.arg)
        press.answers = json.loads(draft or "{}")
        press.address = Address.parse(press.arg)
        await self.controls.get(press.address.verb, unknown)(press)


async def unknown(press: Press) -> None:
    raise Refusal(UNKNOWN)


async def _never_mind(press: Press) -> None:
    await press.whisper(_("Nothing has changed."), replace=True)


def _is_form(interaction: discord.Interaction) -> bool:
    return interaction.type is discord.InteractionType.modal_submit


def _handed_back(press: Press) -> list[str]:
    """Return the texts in a form or a command that would be a chore to type again."""
    options = press.interaction.namespace if press.interaction else ()
    texts = [*map(press.text, press.answers), *(value for _name, value in options)]
    long = [text for text in texts if isinstance(text, str) and len(text) >= WORTH_HANDING_BACK]
    return [small(_("Here is what you typed, to copy:")), *long] if long else []


def _roster(press: Press) -> Roster:
    """Return the names that a refusal may use: the table's, and the presser's if they are new."""
    roster = Roster(players=[None])
    with suppress(Refusal, ValueError):  # a full or damaged roster is what may be being refused
        roster = press.table.roster().model_copy(deep=True) if press.table else roster
        roster.seat(press.player)
    return roster
