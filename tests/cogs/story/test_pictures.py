"""Pictures, from the chat to the book."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from pypdf import PdfReader
from simcord.components import walk_components

from bot.book import parts
from bot.book.manuscript import Passage
from bot.pictures import intake
from tests.bot.book.drawings import saved
from tests.cogs.fireside.play import erase, make_character
from tests.cogs.games import GAMES
from tests.cogs.story.play import blocks, entry, keep_all, manuscript, previously, recap, whole
from tests.cogs.test_export import exported, unzipped, zipped

GALLERY = 12


def picture(width, name="map.png"):
    """A picture that is known by its width."""
    return name, saved(Image.new("RGB", (width, 300), "teal"))


async def post(person, text, *files):
    return await person.actor.send(person.channel, text, attachments=files)


def stored(server, message):
    return server.env.backend.messages[server.channel.id][message.id]


def shown(message):
    galleries = (c for c in walk_components(message.stored.components) if c["type"] == GALLERY)
    return [item for gallery in galleries for item in gallery["items"]]


async def in_book(server, channel=None):
    """Return the widths of the cover, the portraits and the story's pictures."""
    book = await manuscript(server, channel)
    story = [f for block in blocks(book) if isinstance(block, Passage) for f in block.figures]
    figures = [book.cover, *(each.portrait for each in book.cast), *story]
    return [figure.width for figure in figures if figure]


async def portray(person, width, **options):
    sheet = (await person.slash("sheet", **options)).whisper
    await (await person.press("Portrait", sheet)).submit(picture=picture(width))
    return sheet


async def cover(gm, width):
    await gm.press("Cover", await whole(gm))
    return await (await gm.press("Choose a picture")).submit(picture=picture(width), alt="A bell")


async def test_a_kept_post_brings_its_pictures_into_every_view_and_format(server, table):
    message = await post(server.ada, "Here.", picture(301), picture(302, "SPOILER_end.png"))
    for file, alt in zip(stored(server, message).attachments, ["A map", "The end"], strict=True):
        file["description"] = alt
    await server.ada.keep(message)
    await server.ada.keep(await post(server.ada, "", picture(303)))
    server.env.backend.cdn._blobs.clear()  # the addresses expire
    assert "Here. 🖼️ A map 🖼️ ||The end||" in await previously(server.bo)
    assert "🖼️ A map" in await recap(server.gm)

    card = (await server.bo.slash("story book")).card
    for book in card, (await server.bo.press("For print", card)).card:
        [pdf] = book.files.values()
        pages = PdfReader(BytesIO(pdf)).pages
        assert [each.image.width for page in pages for each in page.images] == [301, 302, 303]
    [(name, epub)] = (await server.bo.slash("story book", format="epub")).card.files.items()
    archive = ZipFile(BytesIO(epub))
    assert name == "fireside.epub"
    assert any(b'alt="A map"' in archive.read(each) for each in archive.namelist())


async def test_what_is_no_picture_is_refused_by_name_and_the_words_are_kept(server, table):
    vast = "vast.png", saved(Image.new("1", (8000, 7000)))
    files = [("song.mp3", b"ID3"), ("torn.png", picture(9)[1][:60]), vast, picture(301)]
    receipt = (await server.ada.keep(await post(server.ada, "Listen.", *files))).whisper.text
    assert "song.mp3 was not kept: it is not a JPEG" in receipt
    assert "torn.png was not kept: it is not a JPEG" in receipt
    assert "vast.png was not kept: it has over 50 million pixels" in receipt
    assert "Listen." in await previously(server.bo)
    assert await in_book(server) == [301]
    assert "song.mp3" in (await server.ada.keep(await post(server.ada, "", files[0]))).refusal


async def test_an_address_that_someone_typed_is_not_fetched(server, table):
    address = (await post(server.bo, "", picture(301))).attachments[0].url
    await server.ada.keep(await server.ada.say(f"{address} ![a]({address})"))
    assert await in_book(server) == []


async def test_keeping_again_adds_what_failed_drops_what_is_gone_and_doubles_nothing(server, table):
    first = await post(server.ada, "One.", *(picture(300 + n) for n in range(7)))
    second = await post(server.gm, "", picture(310))
    blobs, address = server.env.backend.cdn._blobs, second.attachments[0].url
    data = blobs.pop(address)
    assert "Discord wouldn't hand it over" in (await keep_all(server.gm)).text
    assert await in_book(server) == [*range(300, 307)]
    blobs[address] = data
    del stored(server, first).attachments[1:]
    await keep_all(server.gm)
    assert await in_book(server) == [300, 310]
    assert "No new posts" in (await server.gm.slash("story keep")).text


async def test_story_write_takes_a_picture_which_stays_until_its_passage_goes(server, table):
    form = await server.ada.slash("story write")
    card = (
        await form.submit(text="Look.", picture=picture(301, "SPOILER_a.png"), alt="A key")
    ).card
    assert [(each["description"], each["spoiler"]) for each in shown(card)] == [("A key", True)]
    await (await server.ada.press("Change", card)).submit(text="Look again.")
    assert [each["spoiler"] for each in shown(card)] == [True]
    panel = await entry(server.gm, "Look again")
    await server.gm.press("Leave out", panel)
    assert await in_book(server) == []
    await server.gm.press("Put back", panel)
    assert await in_book(server) == [301]
    await (await server.ada.press("Change", card)).submit(text="")
    assert (shown(card), server.sql("SELECT * FROM pictures")) == ([], [])


async def test_story_write_keeps_its_words_when_the_file_is_refused(server, table):
    song = "song.mp3", b"ID3"
    written = await (await server.ada.slash("story write")).submit(text="Listen.", picture=song)
    assert "Listen." in written.card.text
    assert "song.mp3" in written.whisper.text
    assert (
        "song.mp3" in (await (await server.ada.slash("story write")).submit(picture=song)).refusal
    )
    assert "no words" in (await (await server.ada.slash("story write")).submit()).refusal


@pytest.mark.parametrize("game", GAMES)
async def test_a_character_in_any_game_can_have_a_portrait(server, game):
    async for _phase in GAMES[game](server):
        if "Portrait" in (await server.ada.slash("sheet")).whisper.buttons and [
            each for each in (await manuscript(server)).cast if "Ada" in each.player + each.name
        ]:
            break
    sheet = await portray(server.ada, 301)
    assert shown(sheet)[0]["description"].startswith("A portrait of")
    assert await in_book(server) == [301]


async def test_a_portrait_is_its_players_and_the_gms_to_change(server, table):
    sheet = await portray(server.ada, 301)
    seen = (await server.bo.slash("sheet", player=server.ada)).whisper
    assert len(shown(seen)) == 1
    assert "Portrait" not in seen.buttons
    late = await server.bo.press_late(sheet.buttons["Remove portrait"], seen)
    assert "Only its player" in late.refusal
    await portray(server.gm, 302, player=server.ada)
    assert await in_book(server) == [302]
    await server.ada.press("Remove portrait", sheet)
    assert (shown(sheet), await in_book(server)) == ([], [])


async def test_a_portrait_follows_its_character_through_a_new_name_and_a_hand_over(server, table):
    await portray(server.ada, 301)
    await make_character(server.ada, name="Wren the Bold")
    await server.gm.slash("table seat", player=server.ada, to=server.bo)
    await server.restart()
    assert len(shown((await server.bo.slash("sheet")).whisper)) == 1
    await portray(server.bo, 302)
    assert server.sql("SELECT width FROM pictures") == [(302,)]


async def test_the_gm_gives_the_book_a_cover_and_takes_it_away(server, table):
    assert "Cover" not in (await whole(server.ada)).buttons
    panel = (await cover(server.gm, 301)).whisper
    assert shown(panel)[0]["description"] == "A bell"
    [pdf] = (await server.ada.slash("story book")).card.files.values()
    assert [each.image.width for each in PdfReader(BytesIO(pdf)).pages[0].images] == [301]
    await server.gm.press("Use the game's cover", panel)
    assert await in_book(server) == []


@pytest.fixture
async def illustrated(server, table):
    await server.bo.slash("story write", text="Soon removed, so that an export renumbers.")
    await (await server.bo.press("Change")).submit(text="")
    await cover(server.gm, 301)
    await portray(server.gm, 302, player=server.ada)
    await server.gm.keep(await post(server.ada, "Mine.", picture(303)))
    await server.gm.keep(await post(server.bo, "Mine.", picture(304)))


async def test_pictures_travel_in_an_export_and_a_damaged_one_is_refused(server, illustrated):
    [part] = await exported(server.gm)
    there = server.gm.at(server.new_channel())
    files = unzipped(part)
    name = next(name for name in files if name.startswith("pictures/files/"))
    torn = zipped(files | {name: files[name][:60]})
    assert "pictures.0" in (await there.slash("table import", file=torn)).refusal
    await there.slash("table import", file=part)
    assert await in_book(server, there.channel) == [301, 302, 303, 304]


async def test_pictures_are_erased_with_their_author_from_the_file_too(server, illustrated):
    [(data,)] = server.sql("SELECT data FROM pictures WHERE width = 303")
    assert data[:40] in server.bytes_on_disk()
    await erase(server.ada)
    assert server.sql("SELECT width FROM pictures ORDER BY id") == [(301,), (304,)]
    assert data[:40] not in server.bytes_on_disk()
    await erase(server.gm)
    assert await in_book(server) == [304]


@pytest.mark.parametrize(
    ("limit", "most", "said"),
    [("MOST_PICTURES", 1, "holds up to"), ("SERVER_ROOM", 100_000, "no room for more pictures")],
)
async def test_at_a_limit_pictures_are_refused_and_words_are_not(
    server, table, monkeypatch, limit, most, said
):
    monkeypatch.setattr(intake, limit, most)
    noise = "noise.png", saved(Image.effect_noise((301, 600), 90))
    await server.ada.keep(await post(server.ada, "One.", noise))
    assert said in (await server.ada.keep(await post(server.ada, "Two.", picture(302)))).text
    assert await in_book(server) == [301]
    assert "Two." in await previously(server.bo)


async def test_a_long_book_shows_its_progress_in_private_and_leaves_only_the_book(
    server, table, monkeypatch
):
    monkeypatch.setattr(parts, "HEAVIEST", 3000)
    for n in range(3):
        await server.ada.slash("story write", text=f"{n} " + "word " * 300)
    first = await server.bo.slash("story book")
    for made in first, await server.bo.press("For print", first.card):
        assert any("Making the book… 0%" in str(request) for request in made.requests)
        assert (len(made.public), len(made.card.files), made.private) == (1, 1, [])


async def test_a_book_outlasts_an_outage(server, table):
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await server.bo.slash("story book")
    await server.env.advance_time(30)
    assert sum(bool(message.files) for message in server.bo.sees()) == 1


async def test_a_portrait_stays_on_the_sheet_however_it_is_opened_or_changed(server):
    await server.gm.slash("play", game="The Night Mail")
    await server.ada.press("Surprise me")
    await portray(server.ada, 301)
    sheet = (await server.ada.press("My sheet")).whisper
    assert len(shown(sheet)) == 1
    await server.ada.press("Wear +", sheet)
    assert "1/4" in sheet.text
    assert (len(shown(sheet)), "Remove portrait" in sheet.buttons) == (1, True)
