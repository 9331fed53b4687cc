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
from bot.offers import Offer, page_of
from bot.press import Press
from bot.text import Md, escape, labelled, md, small
from rules.core import _

TOPIC = Dropdown[int, str]("help.topic")
"""Takes the topic's number, then a game's key."""
LEARN = Dropdown[str]("help.learn")
"""Takes a game's key, or the number of another page of the menu."""

HERE = "here"
"""In place of a game's key: the game at this table, which may be from a file long removed."""

COMMAND = re.compile(r"`/([\w -]+)`")

TOPICS = (
    Topic(
        _("Getting started"),
        _(
            "I run story games: I keep the sheets, say whose move it is, and make a book of your "
            "story. Pick a game here or with `/play`, or roll plain dice anywhere with "
            "`/roll 2d6+1`."
        ),
    ),
    Topic(
        _("Play another game, or my own"),
        _(
            "- `/play` starts any game. For one that is not listed, pick Open table: you bring "
            "the rules, and I keep the sheets, the dice and the story.\n"
            "- A game of your own is a short text file. `/library show` hands out one of ours to "
            "change, and `/library add` takes yours.\n"
            "- `/library list` has this server's files, and `/library remove` takes one away."
        ),
    ),
    Topic(
        _("Roll plain dice, for any game"),
        _(
            "Type `/roll` and then:\n"
            "- `2d6+1`, `d%`, `4dF`, `d66`: dice and arithmetic\n"
            "- `d20+5 adv`, `4d6kh3`: advantage; keep the highest three\n"
            "- `3d6!`, `2d6ro1`: explode; reroll ones once\n"
            "- `6d10t8`: count the dice of 8 or more\n"
            "- `d20+5>=15`: test the total\n"
            "- `d6+2 vs 2d10`, `d6+2 vs each 2d10`: one side against another\n"
            "- `10d6s`: sort and tally\n"
            "- `6#4d6kh3`: roll it six times\n"
            "- `d20+7 hit; 2d6+3 fire`: several rolls, each with a label\n"
            "- `2d6+1 outcomes`, `3d6kh1 outcomes`: say in words how it went\n"
            "- `2d6 10+ yes, 7-9 maybe, else no`: the same, in your own words"
        ),
    ),
    Topic(
        _("See the odds, or save or hide a roll"),
        _(
            "- `/odds` charts the chances of any roll, as in `/odds d20+5>=15`.\n"
            "- Give `/roll` a name under `save`, and from then on type just that name, in any "
            "server. `/rolls` lists, changes and removes yours.\n"
            "- End with `secret`, and only you see the roll until you press **[[Reveal]]**.\n"
            "- End with `blind`, and only the table's GM sees it, and can reveal it."
        ),
    ),
    Topic(
        _("Keep our story, and get a book"),
        _(
            "I never read the chat, so the book has the words that you give me.\n"
            "- Press **[[What happened?]]** on a result or a scene.\n"
            "- Long-press any message, then **Apps** and **Add to story**.\n"
            "- `/story write` adds a passage, and `/story scene` starts a titled scene.\n\n"
            "To read it back:\n"
            "- `/story previously` says where you left off.\n"
            "- `/story book` makes a PDF, and `/table recap` a text file."
        ),
    ),
    Topic(
        _("Play slowly, or in threads"),
        _(
            "- A public thread plays at its channel's table, so each scene can have its own.\n"
            "- `/table link` joins another channel, a private thread or a forum to a table, and "
            "`/table unlink` parts them.\n"
            "- `/table pace` has me remind whoever a card is waiting for.\n"
            "- `/table show` links to cards in other threads, and has **[[Nudge]]**.\n"
            "- `/table waiting` lists what waits for you anywhere in this server."
        ),
    ),
    Topic(
        _("Remember a villain, or keep a secret"),
        _(
            "`/notebook` keeps the table's people, places and open questions, and clocks that "
            "count towards trouble. Anyone can read it and add to it.\n"
            "- Type a name under `add` to find an entry or make one.\n"
            "- With `secret`, only the GM sees it until they press **[[Reveal]]**. Fiasco has no "
            "secrets.\n"
            "- In Fiction First, **[[Opposition]]** offers its people as opponents."
        ),
    ),
    Topic(
        _("Get an idea"),
        _(
            "- For a Fireside story, the GM presses **[[Give me a premise]]** on the table's card. "
            "`/table show` brings that card back.\n"
            "- For a Fireside character, press **[[Surprise me]]** there.\n"
            "- When a Fireside roll goes wrong, **[[Ideas]]** offers the GM three complications.\n"
            "- In Fiasco, **[[Deal a setup]]** ties everyone together, and each scene's card asks "
            "a question to build on."
        ),
    ),
    Topic(
        _("Find my place, or fix a mistake"),
        _(
            "- `/table show` brings the waiting cards to the bottom of the chat.\n"
            "- `/sheet` shows a character.\n"
            "- `/table undo` takes back the last move: any if you are the GM, or else your own if "
            "no dice fell.\n"
            "- To change or remove words in the story, use **[[Change]]**, **[[What happened?]]** "
            "or **Add to story** on the same message."
        ),
    ),
    Topic(
        _("Replace a player, or move or end a game"),
        _(
            "- `/table seat` hands a character to someone else, and `/table gm` the whole table.\n"
            "- `/fiasco away` lets a Fiasco go on without someone.\n"
            "- `/table export` and `/table import` move a game to another channel or server.\n"
            "- `/table end` closes the game and posts its book. `/table delete` erases it.\n"
            "- `/table past` finds an earlier game, for its book or to resume it."
        ),
    ),
    Topic(
        _("Play in another language"),
        _(
            "`/language` picks English, Deutsch, Español, Français or Português. The GM sets it "
            "for a table. Outside one, a moderator sets it for the server.\n"
            "What only you can see follows your own Discord's language. Commands keep their "
            "English names."
        ),
    ),
    Topic(
        _("Feel safe, or be forgotten"),
        _(
            "- `/xcard` asks the channel to pause or move on. Nobody can see who asked.\n"
            "- `/lines` lists what stays out of the story or off screen, and adds to it without "
            "your name.\n"
            "- `/privacy` shows what is stored about you, and can erase it."
        ),
    ),
)
"""After the first, each is titled with the wish that it answers."""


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
            card = Card(title, [self._tappable(text)], controls=[_wishes(), [_back()]])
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
        game = await self.bot.offers.find(None, table.game.key)
        game = game._replace(key=HERE, title=table.about.title)
        return Manual(game, table.cog.topics_of(table.game))

    async def _welcome(self, press: Press, page_of_games: int = 0) -> Card:
        offers, (title, text) = self.bot.offers, TOPICS[0]
        card = await offers.invitation(press.guild, self._tappable(text), title)
        games = page_of(await offers.in_server(press.guild), page_of_games)
        card.body = [*card.body, self._contact()]
        buttons, start = card.controls
        card.controls = [buttons, _wishes(), start, LEARN.menu(_("Learn a game…"), games)]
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
            small(Md(credit)),
            controls=[more, [] if page else _wishes(), [_back()]],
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


def _wishes() -> Menu:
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
