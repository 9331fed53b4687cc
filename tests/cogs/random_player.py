"""Someone who presses and types anything at all, as anyone, in any order."""

import random
from collections import Counter

import discord
from PIL import Image

from bot.messages.custom_id import Address
from bot.text import size
from cogs.fiasco.playsets.catalogue import shipped
from rules.fiasco.reading import to_markdown
from tests.bot.book.drawings import saved

AWKWARD = [
    " ",
    "0",
    "-1",
    "Troll",
    "nothing",
    "2d6+1",
    "2d6+",
    "1000d1000",
    "@everyone <@1> <@&1> <t:1:R> [a](https://b.c) ||x|| ```",
    "'); DROP TABLE tables; -- {0} %s \\",
    "# one\n> two\n\n- three, because four\r\nRace: five",
    "\u202e\u200b\x00 é́ 名前 عربى 🎲",
    "I am quick, because I am small",
]
FILLERS = ["*", "🎲", "a", "a ", "<@1>", "a\n", "\\"]
LENGTHS = [60, 100, 200, 300, 500, 4000, 6000]
# Commands that bring up controls, which random options would seldom do.
EVERYDAY = [
    ("roll", {"what": "d20", "secret": True}),
    ("roll", {"what": "d20", "blind": True}),
    ("roll", {"what": "p 1d6"}),
    ("roll", {"what": "d8", "save": "Troll"}),
    ("lines", {"line": "Spiders"}),
    *((command, {}) for command in ("lines", "privacy", "sheet", "table show", "fiasco away")),
    *((command, {}) for command in ("rolls", "notebook", "story edit", "story keep", "table past")),
    ("notebook", {"add": "Troll"}),
    ("story write", {"text": "1.\n2."}),
    ("draw", {"what": "Playing cards", "secret": True}),
    ("draw", {"what": "My secret draws"}),
    ("fireside monster", {"name": "Troll", "strength": "strong"}),
    ("fireside roll", {"what": "Troll"}),
    ("fiction end-session", {}),
    ("fiction last-breath", {}),
]
MOST_TAPS = 6
ENDS_THE_TABLE = {"table.end", "table.delete", "privacy.erase"}
NEVER_PRESSED = ["fiasco.line", "language.set"]
"""The first is no longer drawn, and the second would leave the language being tested."""
OUT_OF_REACH = ["custom.other-numbers", "notebook.page", "story.pages", "table.pace"]
OUT_OF_REACH += ["story.add_to", "table.unlink"]
"""These need a long sheet, notebook or story, a slow table, or a channel with a past or a link."""
Kind = discord.AppCommandOptionType


class RandomPlayer:
    def __init__(self, server, seed, language="en"):
        self.server, self.chance = server, random.Random(seed)
        self.language = language.replace("_", "-")
        self.tried, self.shunned = Counter(NEVER_PRESSED + OUT_OF_REACH), set(NEVER_PRESSED)
        self.everyone = list(server.people)
        commands = server.bot.tree.walk_commands()
        self.commands = [c for c in commands if isinstance(c, discord.app_commands.Command)]
        self.seen = []
        self.typing = None
        """Who is typing, and into which command or form."""
        self.playset = to_markdown(shipped()[0])

    def text(self, limit):
        if self.chance.random() < 0.6:
            return self.chance.choice(AWKWARD)[:limit]
        length = min(self.chance.choice(LENGTHS), limit)
        return (self.chance.choice(FILLERS) * length)[:length]

    def least_tried(self, things, name):
        weights = [1 / (1 + self.tried[name(thing)]) ** 3 for thing in things]
        [thing] = self.chance.choices(things, weights)
        self.tried[name(thing)] += 1
        return thing

    def untried(self):
        commands = (f"/{command.qualified_name}" for command in self.commands)
        return {*commands, *self.server.bot.router.controls} - self.tried.keys()

    async def act(self, channel, export, thread=None):
        # Mostly those with seats, above all if it is their move, or everything would be refused.
        newest = "".join(card.markdown for card in self.server.gm.at(channel).sees()[:2])
        awaited = [person for person in self.everyone if f"<@{person.id}>" in newest]
        person = self.chance.choice(awaited * 6 + self.everyone[:3] * 2 + self.everyone)
        person = person.at(thread if thread and self.chance.random() < 0.1 else channel)
        ways = {
            self.command: 8,
            self.everyday: 8,
            self.chat: 2,
            self.undo_past_a_roll: 1,
            self.control: 24,
            self.stale_button: 2,
            self.reaction: 4,
        }
        [way] = self.chance.choices(list(ways), list(ways.values()))
        reply = await way(person, export)
        for _ in range(MOST_TAPS):  # a private panel or a form leads on to others
            if reply and reply.form:
                if self.chance.random() < 0.2:
                    await self.control(self.chance.choice(self.everyone).at(channel), export)
                reply = await self.fill_in(reply)
            elif reply and leads_on(reply):
                reply = await self.press_one(reply.person, reply.private)
            else:
                break

    async def fill_in(self, reply):
        self.tried[verb(reply.form)] += 1
        self.typing = reply.person, verb(reply.form)
        return await reply.submit(**{key: self.answer(f) for key, f in reply.fields.items()})

    async def command(self, person, export):
        command = self.least_tried(self.commands, lambda c: f"/{c.qualified_name}")
        options, self.typing = {}, (person, f"/{command.qualified_name}")
        for option in command.parameters:
            if option.required or self.chance.random() < 0.5:
                options[option.display_name] = await self.value(person, command, option, export)
        return await person.slash(command.qualified_name, **options)

    async def everyday(self, person, _):
        command, options = self.chance.choice(EVERYDAY)
        if command in ("lines", "privacy"):
            person = self.server.moderator.at(person.channel)
        elif self.chance.random() < 0.5:
            person = self.server.gm.at(person.channel)
        if command == "fiasco away":
            options = {"player": self.chance.choice(self.everyone[:3])}
        return await person.slash(command, **options)

    async def chat(self, person, _):
        """Post, or have a proxy bot post, and then keep that."""
        text = "1 2 3\n" + self.text(900).replace("@", "")
        if self.chance.random() < 0.5 and not person.channel.is_thread:
            proxy = self.server.guild.create_webhook(person.channel, "Proxy")
            message = await proxy.send(text, username="007")
        else:
            message = await person.say(text)
        if self.chance.random() < 0.5:
            return await person.keep(message)
        self.tried["story.from_here"] += 1
        gm = self.server.gm.at(person.channel)
        return await gm.does(gm.actor.context_menu(gm.channel, "Keep from here", message))

    async def undo_past_a_roll(self, person, _):
        await person.slash("roll", what="d6")
        return await self.server.gm.at(person.channel).slash("table undo")

    async def value(self, person, command, option, export):
        choose = self.chance.choice
        if option.name == "language":  # each is played in by itself
            return self.language
        if option.choices:
            return choose(option.choices).value
        if option.autocomplete and self.chance.random() < 0.7:
            name, typed = option.display_name, choose(["", self.text(100)])
            if offered := await person.suggestions(command.qualified_name, name, typed):
                return choose(offered)
        match option.type:
            case Kind.user:
                return choose(self.everyone)
            case Kind.channel:
                return choose([person.channel, self.server.channel])
            case Kind.boolean:
                return choose([True, False])
            case Kind.integer:
                return choose([option.min_value, 1, 5, option.max_value])
            case Kind.attachment:
                return "file.txt", choose([export, self.playset, self.text(6000)]).encode()
        return self.text(option.max_value or 6000)

    def answer(self, field):
        if field["type"] == discord.ComponentType.file_upload.value:
            return "dot.png", self.chance.choice([saved(Image.new("RGB", (3, 2))), b"No picture"])
        if field["type"] == discord.ComponentType.user_select.value:
            return [self.chance.choice(self.everyone).actor]
        if field["type"] == discord.ComponentType.channel_select.value:
            return [self.server.channel]
        if "options" not in field:
            text = self.text(field["max_length"])
            keep = field.get("value") and self.chance.random() < 0.5
            return field["value"] if keep else text if text.strip() else "x"
        values = [option["value"] for option in field["options"]]
        if field["type"] == discord.ComponentType.radio_group.value:
            return self.chance.choice(values)
        count = self.chance.randint(field.get("min_values", 1), field.get("max_values", 1))
        return self.chance.sample(values, count)

    async def control(self, person, _):
        return await self.press_one(person, [m for m in person.sees() if m.buttons or m.menus][:6])

    async def press_one(self, person, messages):
        controls = [
            (message, control)
            for message in messages
            for control in [*message.buttons.values(), *message.menus]
            if not (control.get("disabled") or verb(control) in self.shunned)
            and not (verb(control) in ENDS_THE_TABLE and self.tried[verb(control)] > 1)
        ]
        if not controls:
            return None
        message, control = self.least_tried(controls, lambda pair: verb(pair[1]))
        if "options" in control:
            return await person.pick(message, control, self.chance.choice(control["options"]))
        self.seen.append((person, control, message))
        reply = await person.press_late(control, message)
        if reply.saved or reply.form or message.stored.is_ephemeral or leads_on(reply):
            return reply
        # It may be the GM's, and what lies behind it would seldom be seen.
        return await self.server.gm.at(person.channel).press_late(control, message)

    async def stale_button(self, *_):
        if self.seen:
            person, button, message = self.chance.choice(self.seen[-30:])
            return await person.press_late(button, message)
        return None

    async def reaction(self, person, _):
        if cards := [message for message in person.sees() if message.stored.reactions]:
            card, emoji = self.chance.choice(cards[:2]), self.chance.choice("⚪⚫👍")
            mine = card.stored.reaction_for(emoji)
            await (person.unreact if mine and person.id in mine.user_ids else person.react)(
                card, emoji
            )


def leads_on(reply):
    return any(message.buttons or message.menus for message in reply.private)


def verb(control):
    return Address.parse(control["custom_id"]).verb


def check_limits(message):
    """Check what simcord does not: lengths counted the stricter way, and stray pings."""
    assert size(message.markdown) <= (2000 if message.content else 4000), message
    assert not message.stored.mention_everyone, message
    assert not message.stored.ping_role_ids, message
