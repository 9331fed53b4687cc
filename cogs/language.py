"""`/language`: what a table plays in, or what a server's new tables will."""

from discord import app_commands
from discord.app_commands import Choice

from bot.cards import note
from bot.client import Tableside
from bot.cog import Cog, slash
from bot.controls import LANGUAGE, UNKNOWN
from bot.engine.engine import require_server
from bot.language import LANGUAGES
from bot.menu import in_menu, managers
from bot.press import Press
from bot.text import lines, md, small
from rules.core import Name, Refusal, _
from rules.core.table import require_manager

CHOICES = [Choice(name=name, value=code.replace("_", "-")) for code, name in LANGUAGES.items()]
PRIVATE = _("Private replies and forms follow the language of each player's own Discord app.")


class LanguageCog(Cog):
    """Languages."""

    @in_menu("table", _("Change the language"), managers)
    @slash()
    @app_commands.choices(language=CHOICES)
    async def language(self, press: Press, language: str = "") -> None:
        """See or set the language of this table (GM) or, outside one, of the server (moderator).

        Args:
            language: The language to play in.
        """
        require_server(press)
        await (self.choose(press, language.replace("-", "_")) if language else _show(press))

    @LANGUAGE.pressed
    async def choose(self, press: Press, language: str) -> None:
        if language not in LANGUAGES:
            raise Refusal(UNKNOWN)
        await (self._set_table if press.table else self._set_server)(press, language)

    async def _set_table(self, press: Press, language: str) -> None:
        async with self.bot.engine.move(press) as move:
            game, turn, table = move.game, move.turn, move.table
            refusal = _(
                "Only the {gm} or a moderator can change this table's language.", gm=game.gm_title
            )
            require_manager(game, turn, refusal)
            if table.language != language:
                table.language = language
                move.redraw(table.waiting())
                news = _(
                    "{who} changed this table's language to {language}.",
                    who=Name(seat=turn.seat),
                    language=LANGUAGES[language],
                )
                turn.say(news)
                turn.say(PRIVATE, style="detail")
                press.table = table.view()

    async def _set_server(self, press: Press, language: str) -> None:
        if not press.moderator:
            raise Refusal(
                _("Only a moderator can set the server's language. A GM can set a table's.")
            )
        await self.bot.servers.set_language(press.guild, language)
        press.server_language, press.committed = language, True
        news = _("New tables in this server will play in {language}.", language=LANGUAGES[language])
        with press.publicly():
            await press.post(lines(news, small(PRIVATE)))


async def _show(press: Press) -> None:
    name = LANGUAGES[press.public_language]
    now = (
        _("This table plays in **{language}**.", language=name)
        if press.table
        else _("New tables in this server play in **{language}**.", language=name)
    )
    others = [
        LANGUAGE.button(name, code)
        for code, name in LANGUAGES.items()
        if code != press.public_language
    ]
    await press.whisper(note(md(now), small(PRIVATE), buttons=others))


async def setup(bot: Tableside) -> None:
    await bot.add_cog(LanguageCog(bot))
