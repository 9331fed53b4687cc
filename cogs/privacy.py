"""`/privacy`: what is stored about someone, and erasing it."""

import asyncio
import logging
from contextlib import suppress

from bot.cards import Card
from bot.client import COLOUR, Tableside
from bot.cog import Cog, slash
from bot.controls import Control
from bot.db.backups import Erasure
from bot.db.errors import DatabaseError, explain
from bot.forms import Text
from bot.menu import anyone, in_menu
from bot.press import Press
from bot.table import read_table
from bot.text import Md, join, lines, md, mention_channel, small
from rules.core import Refusal, _, listed, ngettext

log = logging.getLogger(__name__)

ASK = Control("privacy.ask")
ERASE = Control("privacy.erase")
ERASE_OTHER = Control("privacy.other")

ERASE_POINTS = 10
TABLES_LISTED = 10
WHAT_STAYS = _(
    "What others typed about you stays, as do a character that someone has taken over, a game's "
    "title and monsters, files that you added to a library (without your id), messages already in "
    "Discord, and files that people downloaded."
)


class PrivacyCog(Cog):
    """Lists what is stored about someone, and erases it on request."""

    @in_menu("safety", _("See or erase my data"), anyone, after_end=True)
    @slash()
    async def privacy(self, press: Press) -> None:
        """See what Tableside stores about you, and erase it if you wish."""
        facts = await self._facts(press.user)
        body = [
            lines(*(md("- {}", fact) for fact in facts)) or _("Nothing."),
            _(
                "I read only the posts that someone asks me to keep, and never store who used "
                "/xcard or /lines."
            ),
        ]
        buttons = []
        if facts:
            body.append(md(_("**[[Erase me]]** removes all of that, from every server.")))
            body.append(small(WHAT_STAYS))
            buttons.append(ASK.button(_("Erase me"), style="danger"))
        if self._runs_the_bot(press):
            buttons.append(ERASE_OTHER.button(_("Erase someone else")))
        app = self.bot.application
        if policy := self.bot.settings.privacy_url or (app and app.privacy_policy_url):
            body.append(md("[{}](<{}>)", _("This bot's privacy policy"), Md(policy)))
        title = join(" ", ["🔒", _("What is stored about you")])
        await press.whisper(Card(title, body, controls=[buttons], colour=COLOUR))

    async def _facts(self, user: int) -> list[str]:
        tables = await self.bot.store.tables_of(user)
        facts = [await self._at_table(user, *table) for table in tables[:TABLES_LISTED]]
        if more := len(tables[TABLES_LISTED:]):
            facts.append(
                ngettext("The same at {n} more table.", "The same at {n} more tables.", more)
            )
        return [*facts, *await self.bot.eraser.facts(user)]

    async def _at_table(self, user: int, number: int, channel: int) -> str:
        row, place = await self.bot.store.find(number), mention_channel(channel)
        title, characters = row.title if row else "", []
        with suppress(Refusal):  # a table that cannot be read is still listed
            if row:
                table = await asyncio.to_thread(read_table, row, self.bot.games)
                characters = table.characters_of(user)
        if not characters:
            return md(
                _("**{title}** in {place}: your id, name and words.", title=title, place=place)
            )
        return md(
            _(
                "**{title}** in {place}: your id, name and words, and {characters}.",
                title=title,
                place=place,
                characters=listed(characters),
            )
        )

    @ASK.pressed
    async def ask(self, press: Press) -> None:
        question = _(
            "Erase you and your characters from every table, in every server? The games go on "
            "with an empty seat. This can't be undone."
        )
        await press.ask_first(question, ERASE.button(_("Erase me"), style="danger"))

    @ERASE.pressed
    async def erase_me(self, press: Press) -> None:
        done = _("You are erased. If you play again, I will store your id and name again.")
        await press.whisper(await self._erase(press, press.user, done), replace=True)

    def _runs_the_bot(self, press: Press) -> bool:
        app = self.bot.application
        return bool(app and press.user == (app.team.owner_id if app.team else app.owner.id))

    @ERASE_OTHER.pressed
    async def ask_whom(self, press: Press) -> None:
        """Let the bot's owner honour a request from Discord, or from someone who has left it."""
        whom = Text("user", _("Their Discord user id"), limit=30, hint=_("This can't be undone."))
        await press.ask(ERASE_OTHER.form(_("Erase someone else"), [whom]), anyone=True)

    @ERASE_OTHER.submitted
    async def erase_other(self, press: Press) -> None:
        if not self._runs_the_bot(press):
            raise Refusal(_("Only the owner of this bot can erase someone else."))
        typed = press.text("user").strip()
        if not (typed.isdecimal() and int(typed) < 2**63):
            raise Refusal(_("A user id is a number of up to 19 digits."))
        stored = await self._facts(int(typed))
        done = _("They are erased.") if stored else _("Nothing is stored under that id.")
        await press.whisper(await self._erase(press, int(typed), done))

    async def _erase(self, press: Press, user: int, done: str) -> Md:
        """Erase someone, and return the reply, which opens with `done` if all could be erased."""
        self.bot.limits.spend_on_erasing(press.user, ERASE_POINTS)
        await press.defer()
        try:
            await self.bot.eraser.erase(user)
            traces = await self.bot.eraser.clear_traces(Erasure(user))
        except DatabaseError as error:
            log.error("an erasure is unfinished: %s (%s)", explain(error), error)
            raise Refusal(
                _(
                    "I couldn't finish erasing, because {cause}. "
                    "Tell whoever runs the bot, then use /privacy again.",
                    cause=explain(error),
                )
            ) from error
        if damaged := len(await self.bot.store.tables_of(user)):
            done = ngettext(
                "All is erased, except from {n} saved game that I can't read. "
                "A moderator can clear it with /table delete, or ask whoever runs the bot.",
                "All is erased, except from {n} saved games that I can't read. "
                "A moderator can clear them with /table delete, or ask whoever runs the bot.",
                damaged,
            )
        return lines(done, traces)


async def setup(bot: Tableside) -> None:
    cog = PrivacyCog(bot)
    bot.allow_anywhere(cog.privacy)
    await bot.add_cog(cog)
