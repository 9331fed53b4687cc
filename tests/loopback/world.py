"""What the loopback Discord holds: channels, their messages, and interactions awaiting answers."""

import asyncio
import time
from dataclasses import dataclass, field

from discord import Permissions

from tests.loopback import payloads

EPHEMERAL, LOADING = 1 << 6, 1 << 7
COMMAND, COMPONENT, FORM = 2, 3, 5
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, OPEN_FORM = 4, 5, 6, 7, 9
BUTTON, SELECT, TEXT = 2, 3, 10

GRANTED = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
).value


def walk(components):
    """Yield every component, however deeply it is nested."""
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        for key in ("accessory", "component"):
            if key in component:
                yield component[key]


@dataclass(eq=False)
class Channel:
    guild: str
    parent: "Channel | None" = None
    """Set for a thread."""
    archived: bool = False
    locked: bool = False
    denied: int = 0
    """Permissions taken from the bot here."""
    id: str = field(default_factory=payloads.snowflake)
    messages: dict = field(default_factory=dict, repr=False)
    """By id, oldest first, private ones included."""

    @property
    def permissions(self):
        return GRANTED & ~(self.parent or self).denied

    @property
    def public(self):
        return [message for message in self.messages.values() if not message.private]

    def payload(self):
        if self.parent:
            return payloads.thread(self.id, self.guild, self.parent.id, self.archived)
        return payloads.channel(self.id, self.guild, self.denied)


class Message:
    def __init__(self, channel, flags=0):
        self.channel = channel
        self.data = payloads.message(channel.id) | {"flags": flags}
        self.id = self.data["id"]
        self.components = []
        self.files = {}
        self.notification = None
        """The words that a phone showed of it, which are those that it was posted with."""
        self.mentions = []
        """The users whom its last write allowed it to mention."""
        self.reactions = {}
        """For each emoji, the users who added it, by id."""
        channel.messages[self.id] = self

    def __repr__(self):
        labels = [each["label"] for each in self.components if each.get("label")]
        return f"<{'private ' * self.private}message {self.text!r} {labels}>"

    def write(self, body, files):
        """Change the parts that a request names. A message stays as private as it began."""
        for key, empty in {"content": "", "embeds": [], "components": []}.items():
            if key in body:
                self.data[key] = body[key] or empty
        self.data["flags"] = self.data["flags"] & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        if self.notification is None:
            self.notification = self.data["content"]
        self.mentions = [str(id_) for id_ in (body.get("allowed_mentions") or {}).get("users", ())]
        self.components = list(walk(self.data["components"]))
        for number, component in enumerate(self.components, 1):
            component.setdefault("id", number)
        if files or "attachments" in body:
            kept = {each["filename"] for each in body.get("attachments", [])}
            self.files = {name: self.files[name] for name in kept & self.files.keys()} | files

    def payload(self):
        reactions = [
            payloads.reaction(emoji, len(users), payloads.APPLICATION in users)
            for emoji, users in self.reactions.items()
            if users
        ]
        return self.data | {"reactions": reactions} if reactions else self.data

    @property
    def private(self):
        return bool(self.data["flags"] & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.data["flags"] & LOADING)

    @property
    def text(self):
        texts = [each["content"] for each in self.components if each["type"] == TEXT]
        return "\n".join(texts) or self.data["content"]

    def button(self, label):
        """Return the first enabled button whose label starts with this, if there is one."""
        return next((each for each in self.buttons if each["label"].startswith(label)), None)

    @property
    def buttons(self):
        buttons = (each for each in self.components if each["type"] == BUTTON)
        return [each for each in buttons if each.get("label") and not each.get("disabled")]

    @property
    def menus(self):
        return [each for each in self.components if each["type"] == SELECT]


class Interaction:
    """A command, click or form on its way to the bot. Await it for the bot's acknowledgement."""

    def __init__(self, data, channel, source, window):
        self.data = data
        self.channel = channel
        self.source = source
        """The message whose control was used."""
        self.expires = time.monotonic() + window
        self.acknowledged = asyncio.Event()
        self.response = None
        """The type of the acknowledgement."""
        self.original = None
        self.form = None
        self.replies = []
        """The new messages that answered it."""

    def __repr__(self):
        return f"<interaction {self.data['data']}: response {self.response}, {self.replies}>"

    def __await__(self):
        return self._wait().__await__()

    async def _wait(self):
        try:
            async with asyncio.timeout(self.expires - time.monotonic()):
                await self.acknowledged.wait()
        except TimeoutError:
            raise AssertionError(f"The bot did not answer {self} in time") from None
        return self

    def reply(self, flags):
        message = Message(self.channel, flags)
        self.channel.archived &= message.private
        message.data |= payloads.reply_fields(self.data)
        self.replies.append(message)
        return message

    @property
    def deferred(self):
        return self.response in (DEFER_REPLY, DEFER_UPDATE)

    @property
    def said(self):
        return "\n".join(reply.text for reply in self.replies)
