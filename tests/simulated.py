"""The real bot on simcord's Discord, and people to play it who see only what Discord shows."""

import sqlite3
import subprocess
from collections import deque
from contextlib import asynccontextmanager, closing
from functools import partial
from io import BytesIO
from unittest.mock import patch

import discord
import simcord
from pypdf import PdfReader
from simcord import interactions
from simcord.actors import _component_interaction
from simcord.builders import ChannelHandle
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.client import COGS, Tableside
from bot.db.database import Database
from bot.language import voice
from bot.messages.invite import PERMISSIONS
from bot.settings import Settings
from bot.text import unescape
from cogs.fiasco.picture import Tableau
from rules.core.shelf import Shelf
from tests.dice import seeded
from tests.states import loads_again

BUTTON, MENU, TEXT = 2, 3, 10


class Shown(ResponseMessage):
    """A message, always as it stands now."""

    def __init__(self, server, stored):
        super().__init__(server.env, stored)
        self.server, self.stored = server, stored

    def _all(self, kind):
        return [c for c in walk_components(self.stored.components) if c["type"] == kind]

    @property
    def markdown(self):
        return self.stored.content + "\n".join(text["content"] for text in self._all(TEXT))

    @property
    def text(self):
        """The words, without bold or escapes."""
        return unescape(self.markdown.replace("**", ""))

    @property
    def buttons(self):
        return {button["label"]: button for button in self._all(BUTTON)}

    @property
    def menus(self):
        return self._all(MENU)

    @property
    def files(self):
        cdn = self.server.env.backend.cdn
        return {file["filename"]: cdn.get(file["url"]) for file in self.stored.attachments}

    @property
    def file(self):
        """The one text file, which a book may be beside."""
        [data] = [data for name, data in self.files.items() if not name.endswith((".pdf", ".epub"))]
        return data.decode()

    @property
    def book(self):
        """The words of the PDF, on one line."""
        [data] = [data for name, data in self.files.items() if name.endswith(".pdf")]
        text = " ".join(page.extract_text() for page in PdfReader(BytesIO(data)).pages)
        return " ".join(text.replace("\xad\n", "").split())

    @property
    def pings(self):
        return [person for person in self.server.people if person.id in self.stored.ping_user_ids]

    def __repr__(self):
        return f"<{self.text!r} {list(self.buttons)}>"


class Reply:
    """All that came of one thing that someone did."""

    def __init__(self, person, result, changed, requests, saved):
        self.person, self.result, self.requests, self.saved = person, result, requests, saved
        self.public = [message for message in changed if not message.stored.is_ephemeral]
        self.private = [message for message in changed if message.stored.is_ephemeral]
        self.text = "\n".join(message.text for message in changed)
        self.form = result and result.modal

    @property
    def card(self):
        """The newest public message that was posted or edited."""
        assert self.public, f"nothing public came of that: {self.text}"
        return self.public[-1]

    @property
    def whisper(self):
        [message] = self.private
        return message

    @property
    def refusal(self):
        """The private answer to something that must have changed nothing."""
        assert not self.public, self.public
        assert not self.saved, "a table was changed"
        return self.whisper.text

    @property
    def fields(self):
        assert self.form, f"no form was opened: {self.text}"
        fields = (label.get("component") for label in self.form["components"])
        return {field["custom_id"]: field for field in fields if field}

    async def submit(self, **answers):
        """Submit the form, with whatever is not named left as it opened."""
        filled = {}
        for key, field in self.fields.items():
            chosen = [o["value"] for o in field.get("options", ()) if o.get("default")]
            is_radio = field["type"] == discord.ComponentType.radio_group.value
            if value := field.get("value") or (chosen[0] if chosen and is_radio else chosen):
                filled[key] = value
        self.person.server.typed += map(str, answers.values())
        submitting = self.person.actor.submit_modal(self.result, filled | answers)
        return await self.person.does(submitting)


def table_card_held(outbox):
    """Keep the timer's redraw of the table's card out of a reply, however slow the machine is."""
    when_quiet = outbox._when_quiet

    async def unless_lazy(pending):
        if not pending.has_lazy:
            await when_quiet(pending)

    return patch.object(outbox, "_when_quiet", unless_lazy)


class Person:
    """Someone in one channel. `ada.at(thread)` is the same person in another."""

    def __init__(self, server, actor, channel):
        self.server, self.actor, self.channel = server, actor, channel
        self.id, self.name = actor.id, actor.name

    def at(self, channel):
        return Person(self.server, self.actor, channel)

    def sees(self):
        """Return the channel's messages that this person can see, newest first."""
        stored = self.server.env.backend.messages.get(self.channel.id, {}).values()
        return [Shown(self.server, m) for m in reversed(stored) if m.visible_to(self.id)]

    async def does(self, action):
        server = self.server
        before, tables, sent = (
            server.screen(self.channel),
            server.tables(),
            len(server.env.http_requests),
        )
        with table_card_held(server.bot.outbox):
            result = await action
        assert result is None or result.acknowledged, "the bot did not answer"
        changed = [
            Shown(server, stored)
            for key, (stored, *looks) in server.screen(self.channel).items()
            if key not in before or looks != before[key][1:]
        ]
        requests = server.env.http_requests[sent:]
        return Reply(self, result, changed, requests, server.tables() != tables)

    async def slash(self, command, /, **options):
        options = {key: getattr(value, "actor", value) for key, value in options.items()}
        self.server.typed += [value for value in options.values() if isinstance(value, str)]
        return await self.does(self.actor.slash(self.channel, command, **options))

    async def press(self, label, on=None):
        """Press a button: on the newest message that has it, unless told which."""
        on = on or next((message for message in self.sees() if label in message.buttons), None)
        assert on, f"{self.name} sees no {label} button in {self.sees()[:3]}"
        return await self.does(self.actor.click(on, label=label))

    async def press_late(self, button, on):
        """Press a button that has since left the message, as a slow or double click does."""
        data = {"custom_id": button["custom_id"], "component_type": BUTTON}
        return await self.does(_component_interaction(self.actor, on.stored, data))

    async def choose(self, label, on=None):
        """Pick the option whose label has these words, from the newest menu that offers one."""
        for message in [on] if on else self.sees():
            for menu in message.menus:
                for option in menu["options"]:
                    if label in option["label"]:
                        return await self.pick(message, menu, option)
        raise AssertionError(f"{self.name} sees no menu with {label}")

    async def pick(self, message, menu, option):
        picking = self.actor.select(message, [option["value"]], custom_id=menu["custom_id"])
        return await self.does(picking)

    async def say(self, text):
        """Chat, and return the message."""
        return await self.actor.send(self.channel, text)

    async def keep(self, message):
        return await self.does(self.actor.context_menu(self.channel, "Add to story", message))

    async def react(self, message, emoji):
        return await self.does(self.actor.react(message, emoji))

    async def unreact(self, message, emoji):
        return await self.does(self.actor.unreact(message, emoji))

    async def suggestions(self, command, option, typed=""):
        choices = await self.actor.autocomplete(self.channel, command, option, typed)
        return [choice["name"] for choice in choices]

    def __eq__(self, other):
        return self.id == other.id

    def __hash__(self):
        return self.id

    def __repr__(self):
        return self.name


class Server:
    """One Discord server, where the bot has just the permissions of its invite link."""

    def __init__(self, settings, cogs):
        self.settings, self.cogs = settings, cogs
        self.faces, self.chance = deque(), seeded(1)
        self.people, self.typed = [], []
        self.locale, self.locales = "en-US", {}
        """The server's, and by id those of the people whose app is in another."""

    def dice(self, sides):
        return self.faces.popleft() if self.faces else self.chance(sides)

    def script(self, *faces):
        """Make the next dice show these faces."""
        self.faces.extend(faces)

    def localised(self, base_payload):
        """Wrap simcord's interactions, which are all in English."""

        def payload(*args, **options):
            record, made = base_payload(*args, **options)
            made["locale"] = self.locales.get(options["user_id"], self.locale)
            return record, made | ({"guild_locale": self.locale} if "guild_id" in made else {})

        return payload

    async def new_bot(self):
        self.database = await Database.open(self.settings.database)
        self.bot = Tableside(self.settings, self.database, dice=self.dice, cogs=self.cogs)
        self.bot.engine.before_commit.append(loads_again)
        return self.bot

    async def restart(self):
        await self.database.close()
        await self.env.restart_bot(await self.new_bot())

    async def furnish(self, env):
        self.env = env
        self.guild = self.new_guild()
        self.channel = self.guild.create_text_channel("game-night")
        names = "Gwen", "Ada", "Bo", "Cy", "Dee"
        self.gm, self.ada, self.bo, self.cy, self.dee = map(self.join, names)
        role = self.guild.create_role("Mod", permissions=discord.Permissions(manage_messages=True))
        self.moderator = self.join("Mo", roles=[role])
        await env.settle()

    def new_guild(self):
        guild = self.env.create_guild()
        stored = self.env.backend.get_guild(guild.id)
        for role in stored.roles.values():
            role.permissions = PERMISSIONS.value
        stored.roles[guild.id].permissions |= discord.Permissions.use_application_commands.flag
        return guild

    def join(self, name, *, channel=None, roles=(), **user):
        channel = channel or self.channel
        actor = channel.guild.add_member(self.env.create_user(name, **user), roles=roles)
        self.people.append(Person(self, actor, channel))
        return self.people[-1]

    def new_channel(self, **denied_to_bot):
        """Add a channel, as in `new_channel(add_reactions=False)`."""
        overwrites = {self.bot.user: discord.PermissionOverwrite(**denied_to_bot)}
        return self.guild.create_text_channel("another", overwrites=overwrites)

    def new_thread(self):
        thread = self.env.backend.create_thread(self.channel.id, "side-story", self.gm.id)
        return ChannelHandle(self.env, self.guild, thread)

    def screen(self, channel):
        messages = self.env.backend.messages.get(channel.id, {}).values()
        return {message.id: [message, message.content, message.components] for message in messages}

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.settings.database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.settings.database)) as connection:
            return "\n".join(connection.iterdump())

    def bytes_on_disk(self):
        # Read by another process, since closing the file in this one would drop SQLite's locks.
        database = self.settings.database
        return subprocess.check_output(["cat", *database.parent.glob(f"{database.name}*")])

    def states(self):
        """Return each table's state as it is on the disk, with its shelf put back in."""
        shelf = Shelf(dict(self.sql("SELECT key, list FROM shelves")))
        return [shelf.whole(state) for (state,) in self.sql("SELECT state FROM tables ORDER BY id")]

    def tables(self):
        return self.sql("SELECT id, ended, moves, roster, state FROM tables")


_draw, _drawn = Tableau.draw, {}


def drawn_once(tableau):
    """Hundreds of tests play the same seeded game, and would each draw the same pictures."""
    key = tableau, voice()
    if key not in _drawn:
        _drawn[key] = _draw(tableau)
    return _drawn[key]


@asynccontextmanager
async def simulate(folder, cogs=COGS, **settings):
    server = Server(Settings.model_construct(database=folder / "games.db", **settings), cogs)
    # Not simcord.run, which must be left in the task that entered it, as a fixture is not.
    env = simcord.Env(await server.new_bot(), settle_timeout=60)
    # It looks every 50 ms whether the bot has finished, which would be most of a test's time.
    env._settle_internal = partial(env._settle_internal, idle=0.002)
    try:
        await env.start()
        await server.furnish(env)
        with (
            patch.object(interactions, "base_payload", server.localised(interactions.base_payload)),
            patch.object(Tableau, "draw", drawn_once),
        ):
            yield server
    finally:
        await env.shutdown()
        await server.database.close()
    env.raise_errors()
