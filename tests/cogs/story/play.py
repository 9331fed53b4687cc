"""Reading a story's three views, and finding one's way round `/story edit`."""

from bot.book.manuscript import Passage
from bot.language import speaking


async def recap(person):
    return (await person.slash("table recap")).card.file


async def previously(person):
    return (await person.slash("story previously")).card.text


async def manuscript(server, channel=None):
    """Return what the book is made from, which is far quicker than making it."""
    table = await server.bot.engine.read_channel((channel or server.channel).id, past=True)
    with speaking(table.language):
        story = await server.bot.publisher.story(table)
        return await server.bot.publisher.manuscript(story, story.only_chapter())


def blocks(book):
    return [
        block for chapter in book.chapters for scene in chapter.scenes for block in scene.blocks
    ]


def passages(book):
    return [block.text for block in blocks(book) if isinstance(block, Passage)]


async def contents(server):
    """Return each chapter's title, with each of its scenes' titles and passages."""
    return {
        chapter.title: [
            (scene.title, *(block.text for block in scene.blocks if isinstance(block, Passage)))
            for scene in chapter.scenes
        ]
        for chapter in (await manuscript(server)).chapters
    }


def in_order(text, *pieces):
    places = [text.index(piece) for piece in pieces]
    return places == sorted(places)


async def write(person, *texts):
    for text in texts:
        await person.slash("story write", text=text)


async def tell(person, card, text):
    return await (await person.press("What happened?", card)).submit(text=text)


async def rolled(person, what):
    card = (await person.slash("roll", what=what)).card
    await person.press("Roll", card)
    return card


async def end(gm):
    await gm.slash("table end")
    return (await gm.press("End the game")).card


async def later(server, hours):
    server.env.backend.advance_clock(hours * 3600)


async def entry(person, words):
    """Find an entry in `/story edit`, and return the panel with it open."""
    panel = (await person.slash("story edit")).whisper
    await (await person.press("Search", panel)).submit(words=words)
    await person.choose(words, panel)
    return panel


async def whole(person):
    panel = (await person.slash("story edit")).whisper
    await person.press("The whole story", panel)
    return panel


async def keep_all(person):
    await person.slash("story keep")
    return await person.press("Keep")
