"""`/help`: a screen a topic, for each game and for the bot as a whole."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord.app_commands import Choice, Command

from bot.cards import Button, Card, Menu, Option
from bot.client import Tableside
from bot.cog import Cog, slash
from bot.controls import HELP, Dropdown
from bot.game import Topic
from bot.menu import anyone, in_menu
from bot.offers import Offer, game_options
from bot.press import Press
from bot.text import Md, escape, labelled, lines, md, small
from cogs.help.topics import TOPICS
from rules.core import _

TOPIC = Dropdown[int, str]("help.topic")
"""Takes the topic's number, then a game's key."""
LEARN = Dropdown[str]("help.learn")
"""Takes a game's key, or the number of another page of the menu."""

HERE = "here"
"""In place of a game's key: the game at this table, which may be from a file long removed."""

COMMAND = re.compile(r"`/([\w -]+)`")


class Manual(NamedTuple):
    """One game's help."""

    game: Offer
    topics: Sequence[Topic]


class HelpCog(Cog):
    """Help."""

    @in_menu("safety", _("Learn to play"), anyone, after_end=True)
    @slash(name="help")
    async def teach(self, press: Press, game: str = "") -> None:
        """Learn to play, a screen at a time.

        Args:
            game: Which game, if not the one in this channel.
        """
        manual = await (self._on_offer(press, game) if game.strip() else self._at_table(press))
        await press.whisper(self._game_screen(manual, 0) if manual else await self._welcome(press))

    @teach.autocomplete("game")
    async def titles(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.bot.offers.suggestions(interaction, typed)

    @HELP.pressed
    async def open_help(self, press: Press, key: str) -> None:
        table = await self.bot.engine.read_channel(press.where)
        await self.open_topic(press, 0, HERE if table and table.game.key == key else key)

    @LEARN.pressed
    async def learn(self, press: Press, key: str) -> None:
        if key.isdecimal():
            card = await self._welcome(press, int(key))
        else:
            card = self._game_screen(await self._on_offer(press, key), 0)
        await press.whisper(card, replace=True)

    @TOPIC.pressed
    async def open_topic(self, press: Press, page: int = 0, key: str = "") -> None:
        if key:
            manual = await (self._at_table(press) if key == HERE else self._on_offer(press, key))
            card = self._game_screen(manual, page) if manual else await self._welcome(press)
        elif page:
            title, text = TOPICS[min(page, len(TOPICS) - 1)]
            card = Card(title, [self._tappable(text)], controls=[_tasks_menu(), [_back()]])
        else:
            card = await self._welcome(press)
        await press.whisper(card, replace=True)

    async def _on_offer(self, press: Press, typed: str) -> Manual:
        game = await self.bot.offers.find(press.guild, typed)
        return Manual(game, await game.topics())

    async def _at_table(self, press: Press) -> Manual | None:
        """Return the help for the game being played here, from the table's own copy of it."""
        if not (table := await self.bot.engine.read_channel(press.where)):
            return None
        game = await self.bot.offers.find(0, table.game.key)
        game = game._replace(key=HERE, title=table.about.title)
        return Manual(game, table.cog.topics_of(table.game))

    async def _welcome(self, press: Press, page_of_games: int = 0) -> Card:
        offers, (title, text) = self.bot.offers, TOPICS[0]
        card = await offers.invitation(press.guild, self._tappable(text), title)
        games = game_options(await offers.in_server(press.guild), page_of_games)
        card.body = [*card.body, self._contact()]
        buttons, start = card.controls
        card.controls = [buttons, _tasks_menu(), start, LEARN.menu(_("Learn a game…"), games)]
        return card

    def _contact(self) -> str:
        """Say how to reach the host, as Discord requires of every bot."""
        if not (contact := self.bot.settings.contact):
            if not (app := self.bot.application):
                return ""
            owner = app.team.owner if app.team and app.team.owner else app.owner
            contact = md("[{}](<{}>)", owner.name, Md(f"https://discord.com/users/{owner.id}"))
        return small(md(_("To report a problem, write to my host: {contact}", contact=Md(contact))))

    def _game_screen(self, manual: Manual, page: int) -> Card:
        game = manual.game
        topics = manual.topics or [Topic(_("How to play"), escape(game.pitch))]
        page = min(page, len(topics) - 1)
        title, text = topics[page]
        # Small print goes under the rule, where it can't pass for part of the last step.
        body, credit = self._tappable(text).partition("\n-# ")[::2]
        more = _menu(_("More help…"), topics, game.key)
        return Card(
            md("{} {}", game.emoji, labelled(game.title, title)),
            [Md(body)],
            lines(small(Md(credit)), "" if page else self._contact()),
            controls=[more, [] if page else _tasks_menu(), [_back()]],
            colour=game.colour,
        )

    def _tappable(self, text: str) -> Md:
        """Turn each command that stands alone in backticks into a mention, if its id is known."""
        commands = self.bot.tree.walk_commands()
        names = {each.qualified_name for each in commands if isinstance(each, Command)}

        def mention(found: re.Match[str]) -> str:
            name = found[1]
            known = name in names and self.bot.command_ids.get(name.split()[0])
            return f"</{name}:{known}>" if known else found[0]

        return Md(COMMAND.sub(mention, text if isinstance(text, Md) else md(text)))


def _tasks_menu() -> Menu:
    return _menu(_("I want to…"), TOPICS, "")


def _back() -> Button:
    return HELP.button(_("Other games and commands"), "")


def _menu(placeholder: str, topics: Sequence[Topic], key: str) -> Menu:
    options = [Option(topic.title, str(number)) for number, topic in enumerate(topics)]
    return TOPIC.menu(placeholder, options, key)


async def setup(bot: Tableside) -> None:
    cog = HelpCog(bot)
    bot.allow_anywhere(cog.teach)
    await bot.add_cog(cog)
