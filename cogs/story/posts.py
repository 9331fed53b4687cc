"""A message from the chat, as the story takes it: its own words, without the chatter."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import discord

from bot import tags
from bot.db.journal import JournalRow, Proxy
from bot.engine.move import Move
from bot.messages.layout import shown_text
from bot.pictures.intake import is_picture
from bot.prose import unmarked
from bot.story import passages
from bot.table import dump_lines, read_lines
from rules.core import Name, Person, tidy
from rules.core import passages as rules
from rules.core.text import visible

Source = discord.Message | discord.MessageSnapshot

LONGEST_POST = 20_000
"""A forward or an embed adds to a message's 4,000 characters, and so do the names of mentions."""
LONGEST_NAME = 100

# A proxy bot cannot reply, so it opens with a link to the message, and may quote its start.
_REPLY = re.compile(
    r"\A[-#>* ]*(?:\S+ )?[* ]*\[\W*Reply(?:ing)? to\b.*\]\(.*(?:\n>.*)?\n?", re.IGNORECASE
)
_ASIDE = r"(?:\(\((?:(?!\(\(|\)\)).)*\)\)+|[(\[]OOC\b[^\n)\]]*[)\]])"
_LINE_START = r"^[ \t]*(?:-# +)?"
_MARKS = r"[*_~|]{0,3}"
# An aside takes with it the marks that enclose it, and its line if it is alone there.
_CODE_OR_ASIDE = re.compile(
    r"(?P<code>```.*?```|`[^`\n]+`)"
    rf"|{_LINE_START}{_MARKS}(?://|OOC:)[^\n]*\n?"
    rf"|{_LINE_START}(?P<alone>{_MARKS}){_ASIDE}(?P=alone)[ \t]*$\n?"
    rf"|[ \t]?(?P<inline>{_MARKS}){_ASIDE}(?P=inline)"
    rf"|{_LINE_START}\(\([^)\n]*$\n?",  # which was never closed
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Post:
    """What is needed of a message, once the message itself has been let go."""

    id: int
    author: discord.User | discord.Member
    text: str
    had_asides: bool
    mentions: dict[int, str]
    attachments: Sequence[discord.Attachment]

    @classmethod
    def of(cls, message: discord.Message) -> Self:
        sources: list[Source] = [message, *message.message_snapshots]
        typed = "\n\n".join(filter(None, map(_words, sources)))
        text = _CODE_OR_ASIDE.sub(lambda found: found["code"] or "", typed)
        mentions = {user.id: user.display_name for user in message.mentions}
        attachments = [each for source in sources for each in source.attachments]
        return cls(message.id, message.author, text, text != typed, mentions, attachments)

    @property
    def pictures(self) -> list[discord.Attachment]:
        return [each for each in self.attachments if is_picture(each)]

    @property
    def has_story(self) -> bool:
        return bool(visible(unmarked(self.text)) or (self.pictures and not self.had_asides))

    @property
    def proxy_name(self) -> str:
        """The name that a bot posted it under; empty for a person's own."""
        name = self.author.display_name[:LONGEST_NAME] if self.author.bot else ""
        return name and (tidy(name, "", LONGEST_NAME) or tags.UNKNOWN)

    @property
    def checksum(self) -> int:
        files = [str(each.id) for each in self.attachments]
        return zlib.crc32(" ".join([self.text, *files]).encode(errors="replace")) + 1

    def entry(self, move: Move[Any], speaker: str, author: Person, proxy: Proxy = "") -> JournalRow:
        """Make it a passage, which stands where it was said."""
        line = rules.passage(Name.of(author, speaker), author, self._read(move), limit=LONGEST_POST)
        return passages.new(move, line)._replace(
            author=author,
            added_by=move.turn.person,
            card=0,
            message=self.id,
            at=int(discord.utils.snowflake_time(self.id).timestamp() * 1000),
            proxy=proxy,
            checksum=self.checksum,
        )

    def update(self, move: Move[Any], former: JournalRow) -> JournalRow:
        """Give its passage the words that it has now, unless it has not been edited since."""
        if former.checksum == self.checksum:
            return former
        [line] = read_lines(former.lines)
        now = rules.passage(Name.of(0), former.author or 0, self._read(move), limit=LONGEST_POST)
        line.phrases[-1] = now.phrases[-1]
        return former._replace(lines=dump_lines([line]), checksum=self.checksum)

    def _read(self, move: Move[Any]) -> str:
        named = tags.with_names(self.text, move.table, self.mentions)
        return tags.readable(named, move.press)[:LONGEST_POST]


def is_proxied(message: discord.Message) -> bool:
    """Tell a webhook's post from a bot's answer to a command, which Discord also sends by one."""
    return bool(message.webhook_id) and message.webhook_id != message.application_id


def _words(source: Source) -> str:
    """Return a message's text; or if it has none, that of its embeds or components."""
    if any(embed.type == "gifv" and embed.url == source.content for embed in source.embeds):
        return ""  # from the GIF picker, which posts an address that Discord hides
    if typed := _REPLY.sub("", source.content):
        return typed
    embedded = [text for embed in source.embeds for text in _embedded(embed)]
    return "\n\n".join(filter(None, embedded or shown_text(source)))


def _embedded(embed: discord.Embed) -> Iterator[str]:
    if embed.type == "rich" and not _REPLY.match(embed.description or ""):  # nor a link's preview
        yield f"**{embed.title}**" if embed.title else ""
        yield embed.description or ""
        yield from (f"**{field.name}**\n{field.value}" for field in embed.fields)
