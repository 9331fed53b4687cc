"""Game files as the library holds them, and the three that come with the bot."""

from functools import cache
from importlib.resources import files

from bot.cards import Card, File
from bot.jobs import run_job
from bot.library import Item, Kind, Library, Reading, Upload
from bot.text import md, slug
from cogs.custom.topics import understood
from rules.core import Model, Refusal, _, fold
from rules.custom.definition import Definition
from rules.custom.reading import is_game_file, read_game

EMOJI = "📜"
OURS = ("the-night-mail", "one-more-song", "the-blank-on-the-map")


class StoredGame(Model):
    """A game file's text and its definition, stored together so that it is never read again."""

    text: str
    definition: Definition


def _item(text: str, game: Definition) -> Item:
    """Store a game. `contents` keeps the file's own title, which the library may change."""
    body = StoredGame(text=text, definition=game).model_dump_json()
    return Item(game.title, game.about, body, contents=game.title)


def definition_in(item: Item) -> Definition:
    """Return a stored game, under the title that the library has for it."""
    game = StoredGame.model_validate_json(item.body).definition
    return game.model_copy(update={"title": item.title})


async def newest(library: Library, guild: int, title: str) -> Definition:
    """Find a table's game again: under its title, or as the server's house version of it."""
    own = await library.listed(guild, GameFiles.key)
    titles = [each.title for each in own if fold(each.title) == fold(title)]
    titles += [each.title for each in own if fold(each.contents) == fold(title)]
    return await called(library, guild, titles[0] if titles else title)


async def called(library: Library, guild: int, title: str) -> Definition:
    item = await library.item(guild, title)
    if not (item and item.kind == GameFiles.key):
        item = next((ours for ours in shipped() if ours.title == title), None)
    if not item:
        raise Refusal(
            _(
                "This server's library has no game called “{title}”. /library add takes its file.",
                title=title,
            )
        )
    return definition_in(item)


@cache
def shipped() -> list[Item]:
    texts = [(files("rules.custom") / "games" / f"{name}.txt").read_text("utf-8") for name in OURS]
    return [_item(text, read_game(text)) for text in texts]


class GameFiles(Kind):
    """Game files, as a kind that the library holds."""

    key = "game"
    heading = _("Games")
    use = _("Anyone in this server can play it with `/play`.")

    def recognises(self, text: str) -> bool:
        return is_game_file(text)

    async def read(self, upload: Upload) -> Reading:
        game = await run_job(read_game, upload.text)
        return Reading(_item(upload.text, game))

    def built_in(self) -> list[Item]:
        return shipped()

    def card(self, item: Item) -> Card:
        return Card(md("{} {}", EMOJI, item.title), understood(definition_in(item)))

    def file(self, item: Item) -> File:
        text = StoredGame.model_validate_json(item.body).text
        return File(f"{slug(item.title) or 'game'}.txt", text)
