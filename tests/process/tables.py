"""A table at a running bot, seen from both sides: on the players' screens, and in the database."""

import asyncio
import json
import sqlite3
from contextlib import closing

from bot.db.tables import TableRow
from bot.messages.layout import texts
from bot.table import read_table
from rules.core.shelf import Shelf
from rules.core.table import UNDO_DEPTH
from tests.loopback.player import Player
from tests.loopback.server import until

CONFIRMATIONS = ("✅ Done.", "That counted")


class Move:
    """A command, click, form or reaction. Await it to learn whether the players saw it count."""

    def __init__(self, interaction=None, card=None):
        self.interaction = interaction
        self.card = card or interaction.source
        self._before = self.card and self.card.text

    def __repr__(self):
        return f"<move {self.interaction or 'by reaction'} on {self.card}>"

    def __await__(self):
        yield from until(lambda: self.refusal or self.announced, self).__await__()
        return self.announced

    @property
    def _replies(self):
        return [each for each in getattr(self.interaction, "replies", ()) if not each.loading]

    @property
    def refusal(self):
        private = (each.text for each in self._replies if each.private)
        return next((text for text in private if not text.startswith(CONFIRMATIONS)), "")

    @property
    def announced(self):
        redrawn = self.card and self.card.text != self._before
        # A late answer goes through the channel, and its "thinking…" is then deleted.
        original = getattr(self.interaction, "original", None)
        replaced = original and original.loading and original.id not in original.channel.messages
        return not self.refusal and bool(self._replies or redrawn or replaced)


class Table:
    """What is the same in every game. `games.py` says how each is played."""

    cog = None
    command = ""
    untold = 0
    """How many of a game's moves roll dice and add nothing to its story."""

    def __init__(self, bot, channel=None):
        self.bot = bot
        self.discord = bot.discord
        self.channel = channel or self.discord.channel()
        self.players = [Player(self.discord, name) for name in ("Gwen", "Ada", "Bo")]
        self.gm, self.ada, self.bo = self.players
        self.told = 0
        """How many of the moves made through `play` its players have seen count."""
        self.in_hand = None

    def __repr__(self):
        return f"<{self.cog.title} with {self.in_hand}, showing {self.channel.public[-2:]}>"

    @classmethod
    async def open(cls, bot, channel=None):
        """Start a game, and play until `click` and `rush` have a card to press."""
        table = cls(bot, channel)
        while not (table.told and table.is_ready(await table.settled())):
            await table.play()
        return table

    def start(self):
        return Move(self.gm.slash(self.channel, self.command))

    def is_ready(self, card):
        return bool(card)

    def click(self, card):
        """Make a move that only changes the card."""
        raise NotImplementedError

    def rush(self, card, crowd):
        """Have twenty people, this table's players among them, each press the card once."""
        raise NotImplementedError

    async def next_move(self, card):
        """Make whichever move comes next, given the card that the game waits on, if any."""
        raise NotImplementedError

    async def play(self):
        """Make the next move, which must count, and must be saved by the time that it is seen."""
        card = await self.settled()
        saved = self.saved()
        playing = saved and not saved.ended
        self.in_hand = await self.next_move(card) if playing else self.start()
        assert await self.in_hand, self.in_hand
        self.told, self.in_hand = self.told + 1, None
        assert self.moves() == self.told, self

    async def keep_playing(self):
        while True:
            await self.play()

    def waited_for(self, card):
        """Return the players whom the card's prompt mentions."""
        prompt = card.text.rpartition("👉")[2]
        return [player for player in self.players if player.user["id"] in prompt]

    # The screen, against the database

    def waiting(self):
        """Return the message that shows each waiting card as saved, or None where none does."""
        table = self._table()
        return [self._showing(table, card) for card in table.waiting()] if table else []

    def showing(self, card):
        """Return the message that shows the card with this id as saved, if one does."""
        return self._showing(self._table(), card)

    def _showing(self, table, id_):
        card = table.card(id_)
        text, prompt, _ = texts(card, table.view())
        drawn = "\n".join(filter(None, [text, prompt]))
        for message in reversed(self.channel.public):
            if message.text == drawn and card.reactions.keys() <= message.reactions.keys():
                return message
        return None

    def _table(self):
        saved = self.saved()
        return saved and read_table(saved, {saved.game: self.cog})

    async def settled(self):
        """Wait until the players see the game as it is saved, and return its newest card."""
        [cards] = await until(lambda: all(cards := self.waiting()) and [cards], self)
        return cards[-1] if cards else None

    # The database

    def read(self, sql, *values):
        with closing(sqlite3.connect(f"file:{self.bot.database}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, values).fetchall()

    def saved(self):
        columns = ", ".join(TableRow._fields[:-2])
        # In one query, so that the shelf is that of the state.
        shelf = "SELECT json_group_object(key, list) FROM shelves WHERE table_id = id"
        sql = f"SELECT {columns}, ({shelf}) FROM tables WHERE channel = ? ORDER BY id DESC LIMIT 1"
        for *row, stored in self.read(sql, self.channel.id):
            return TableRow(*row, Shelf(json.loads(stored)), {})
        return None

    def pending(self):
        sql = "SELECT updates FROM pending JOIN tables ON id = table_id WHERE channel = ?"
        return self.read(sql, self.channel.id)

    def moves(self):
        sql = "SELECT moves FROM tables WHERE channel = ?"
        return sum(moves for (moves,) in self.read(sql, self.channel.id))

    def assert_whole(self):
        """Check that the state, undo history, story and index all tell of the same moves."""
        if not (saved := self.saved()):
            return
        steps = dict(self.read("SELECT move, rolled FROM history WHERE table_id = ?", saved.id))
        story = {move for (move,) in self.read(_column("move", "journal"), saved.id)}
        users = {user for (user,) in self.read(_column("user", "players"), saved.id)}
        made = range(1, saved.moves + 1)
        assert sorted(steps) == list(made[1:][-UNDO_DEPTH:])
        assert story <= set(made)
        assert sum(rolled and move not in story for move, rolled in steps.items()) <= self.untold
        assert users == {player["id"] for player in json.loads(saved.roster)["players"]}


def _column(name, table):
    return f"SELECT {name} FROM {table} WHERE table_id = ?"


async def each(function, values):
    """Run a function on all the values at once."""
    return await asyncio.gather(*map(function, values))


class Load:
    """Keeps tables playing, as fast as the bot answers, for as long as its `async with` lasts."""

    def __init__(self, tables):
        self._tables = tables

    async def __aenter__(self):
        self._tasks = [asyncio.create_task(table.keep_playing()) for table in self._tables]
        try:
            await self.progress()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def progress(self, moves=1):
        """Wait until every table has made this many more moves."""
        goals = {table: table.told + moves for table in self._tables}
        for table, goal in goals.items():
            await until(lambda: self._check() or table.told >= goal, table)  # noqa: B023

    def _check(self):
        for task in self._tasks:
            if task.done():
                task.result()

    async def __aexit__(self, *_):
        """Stop at once, with a move in hand at most tables."""
        try:
            self._check()
        finally:
            for task in self._tasks:
                task.cancel()
