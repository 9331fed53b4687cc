"""`/story book`, and the buttons that make the book again."""

from bot.book.edition import Format
from bot.cog import slash
from bot.controls import BOOK_AS
from bot.menu import anyone, in_menu
from bot.press import Press
from bot.story import ending
from cogs.story.base import StoryCog
from cogs.story.group import STORY
from rules.core import _

POINTS = 5


class Books(StoryCog):
    """Makes the book, for anyone who can see its game."""

    @in_menu("story", _("Get the book"), anyone, after_end=True)
    @slash(STORY)
    async def book(self, press: Press, format: Format = "phone") -> None:  # noqa: A002
        """Post the story so far, or this channel's last story, as a book.

        Args:
            format: A PDF for a phone, an A5 PDF to print, or an EPUB for an e-reader.
        """
        await self.book_as(press, format, False)

    @ending.BOOK_AGAIN.pressed
    async def book_again(self, press: Press) -> None:
        await self.book_as(press, "phone", True)

    @BOOK_AS.pressed
    async def book_as(self, press: Press, form: Format, whole: bool) -> None:
        table = await self.to_publish(press, POINTS)
        private = press.responder.from_private  # as from /table past
        await self.bot.publisher.post_book(press, table, form, whole=whole, private=private)
