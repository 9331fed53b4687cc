"""**The End**, which asks for what the book still lacks while everyone is there to give it."""

from bot.cards import Card
from bot.controls import EDIT_STORY, Control
from bot.story import book
from bot.story.previously import one_line
from bot.story.story import Story
from bot.text import lines, md
from rules.core import _, listed

TITLE = Control[bool]("story.title")
"""Takes whether it was pressed in `/story edit`."""
EPILOGUE = Control("story.epilogue")
TELL_OF = Control[int]("story.tell_of")
"""Takes the roll's card."""
BOOK_AGAIN = Control("story.book_again")

ROLLS_ASKED_ABOUT = 3
ROOM = 160


async def card(story: Story) -> Card:
    table, told = story.table, story.told()
    cast = [table.sentence([name]) for name, _portrait in table.game.portraits()]
    billing = _("That was *{title}*.", title=table.title)
    if cast:
        billing = _("That was *{title}*, with {cast}.", title=table.title, cast=listed(cast))

    wordless = [roll for roll in book.wordless_rolls(told) if roll.row.card]
    biggest = book.biggest(wordless, ROLLS_ASKED_ABOUT)
    rolls = list(enumerate(await story.read([each for each in told if each.entry in biggest]), 1))
    untold = [md("{}. {}", number, one_line(roll.headline, ROOM)) for number, roll in rolls]
    tell = [
        TELL_OF.button(_("What happened? ({n})", n=number), roll.entry.row.card, emoji="📖")
        for number, roll in rolls
    ]
    untitled = not table.is_titled
    naming = _("Give it a title") if untitled else _("Change the title")
    return Card(
        _("The End"),
        [
            md(billing),
            _("Here is the whole story, to keep."),
            lines(md("**{}**", _("These rolls have no words yet")), *untold) if rolls else "",
        ],
        _("Each of you can add an epilogue. When all is said, make the book again."),
        controls=[
            tell,
            [
                TITLE.button(naming, False, style="primary" if untitled else "secondary"),
                EPILOGUE.button(_("Write an epilogue"), style="primary"),
            ],
            [EDIT_STORY.button(_("Edit the story")), BOOK_AGAIN.button(_("Make the book again"))],
        ],
    )
