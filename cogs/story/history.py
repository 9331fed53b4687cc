"""Reading a stretch of a channel's history, and comparing it with what the story has of it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Container
from dataclasses import dataclass, field
from typing import NamedTuple

import discord

from bot.db.journal import JournalRow
from bot.messages.requests import REQUEST_ERRORS, in_time
from bot.press import Press
from bot.story.story import Story
from cogs.story.posts import Post, is_proxied
from rules.core import Refusal, _

MOST_POSTS = 2000
MOST_READ = 30_000
"""Messages of any kind. At Discord's pace, more could outlast the 15 minutes that a reply has."""
A_REQUEST = 100
SECONDS_A_REQUEST = 60
"""With the pauses that discord.py makes to stay within the rate limits."""
SPEECH = discord.MessageType.default, discord.MessageType.reply

NO_CONTENT = _(
    "To let me read posts, whoever runs the bot must switch on Message Content Intent on the Bot "
    "page of Discord's developer portal; Add to story works without it."
)


class Stretch(NamedTuple):
    """The messages from one id up to another, which is not among them."""

    since: int
    until: int


@dataclass
class Found:
    """What keeping a stretch would change."""

    new: list[Post] = field(default_factory=list)
    edited: list[Post] = field(default_factory=list)
    deleted: list[int] = field(default_factory=list)
    """Kept messages that are gone, or have nothing left to keep."""
    known: int = 0
    """Posts that the story has, or has had taken out."""
    by_others: int = 0
    asides: int = 0
    read: int = 0
    rest: Stretch | None = None
    """What is still unread, if a limit was reached."""

    def __len__(self) -> int:
        return len(self.new) + len(self.edited) + len(self.deleted)


async def compare(
    press: Press,
    story: Story,
    stretch: Stretch,
    users: Container[int],
    *,
    proxies: bool,
    progress: Callable[[int], Awaitable[None]],
) -> Found:
    """Go back through a stretch for the posts of some `users`, and perhaps of proxy bots."""
    found, seen, reached = Found(), set[int](), stretch.until
    async for page in _pages(press, stretch):
        kept = await story.journal.kept(story.table.id, [message.id for message in page])
        for message in page:
            if len(found) >= MOST_POSTS or found.read >= MOST_READ:
                found.rest = Stretch(stretch.since, reached)
                break
            found.read, reached = found.read + 1, message.id
            seen.add(message.id)
            former = kept.get(message.id)
            is_wanted = (proxies and is_proxied(message)) or message.author.id in users
            if former and former.author is None:  # removed, or erased
                found.known += 1
            elif former or (is_wanted and message.type in SPEECH):
                post = Post.of(message)
                _classify(found, post, _checksum(story, former, post) if former else None)
            elif message.type in SPEECH and not message.author.bot:
                found.by_others += 1
        if found.rest:
            break
        await progress(found.read)
    read = range(reached if found.rest else stretch.since, stretch.until)
    rows = (entry.row for entry in story.timeline if entry.row.added_by is not None)
    here = [row.message for row in rows if row.channel == press.channel and row.message in read]
    found.deleted += [message for message in here if message not in seen]
    found.new.reverse()
    return found


def _checksum(story: Story, former: JournalRow, post: Post) -> int:
    """Take a post that lacks some of its pictures for an edited one, so as to try them again."""
    is_whole = len(story.album.entries.get(former.move, ())) >= len(post.pictures)
    return former.checksum if is_whole else 0


def _classify(found: Found, post: Post, checksum: int | None) -> None:
    """File a post under what is to be done with it, given its `checksum` if it was kept before."""
    found.asides += post.had_asides
    if checksum is None:
        found.new += [post] if post.has_story else []
    elif post.has_story and post.checksum != checksum:
        found.edited.append(post)
    elif post.had_asides and not post.has_story and post.checksum != checksum:
        found.deleted.append(post.id)
    else:
        found.known += 1


async def _pages(press: Press, stretch: Stretch) -> AsyncIterator[list[discord.Message]]:
    """Yield a stretch's messages, newest first."""
    asked = press.interaction
    # Without this permission Discord lists nothing, as if every post had been deleted.
    if not (asked and asked.app_permissions.read_message_history):
        raise Refusal(_("I need the permission Read Message History here, to keep its posts."))

    async def page_before(message: int) -> list[discord.Message]:
        before = discord.Object(message)
        return [
            each
            async for each in press.responder.channel_at().history(limit=A_REQUEST, before=before)
        ]

    try:
        page = await in_time(page_before(stretch.until), SECONDS_A_REQUEST)
        await _require_content(asked.client, page)
        while True:
            yield [message for message in page if message.id >= stretch.since]
            if len(page) < A_REQUEST or page[-1].id <= stretch.since:
                return
            page = await in_time(page_before(page[-1].id), SECONDS_A_REQUEST)
    except REQUEST_ERRORS:
        raise Refusal(
            _("Discord wouldn't let me read this channel, so nothing has changed. Try again later.")
        ) from None


async def _require_content(client: discord.Client, page: list[discord.Message]) -> None:
    """Discord always gives the words of the bot's own messages, and of those that mention it."""
    others = (each for each in page if client.user not in (each.author, *each.mentions))
    if not any(each.content for each in others):
        flags = (await in_time(client.application_info())).flags
        if not (flags.gateway_message_content or flags.gateway_message_content_limited):
            raise Refusal(NO_CONTENT)
