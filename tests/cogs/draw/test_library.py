"""A server's own tables, from the upload to their removal."""

import re

import pytest

SKY = "Sky\n\n1-3 Calm\n4-5 Rain for {d4} days\n6 Storm"


async def upload(person, text, name="tables.txt", **options):
    return await person.slash("library add", file=(name, text.encode()), **options)


async def add(person, text, name="tables.txt", **options):
    await upload(person, text, name, **options)
    return await person.press("Save")


async def test_a_preview_is_private_and_nothing_is_kept_until_it_is_saved(server):
    preview = await upload(server.ada, SKY + "\nAsk the GM")
    assert not preview.public
    for words in "Sky · d6 · 3 entries", "1–3 · Calm", "6 · Storm", "left out 1 line":
        assert words in preview.text
    assert "no table or deck" in (await server.bo.slash("draw", what="sky")).refusal
    await server.restart()
    await server.ada.press("Save")
    assert "Sky" in (await server.bo.slash("library list")).text


async def test_show_gives_a_file_that_add_reads_back(server):
    await add(server.ada, SKY)
    [(name, data)] = (await server.bo.slash("library show", title="sky")).whisper.files.items()
    assert (await upload(server.ada, data.decode(), name)).whisper.files == {name: data}


async def test_only_whoever_added_it_or_a_moderator_can_replace_or_remove_it(server):
    await add(server.ada, SKY)
    assert "only whoever added it" in (await upload(server.bo, SKY)).refusal
    assert "Only whoever added" in (await server.bo.slash("library remove", title="Sky")).refusal
    assert "is removed" in (await server.moderator.slash("library remove", title="Sky")).text
    assert "no table or deck" in (await server.bo.slash("draw", what="sky")).refusal


async def test_erasure_takes_previews_and_leaves_saved_files_to_the_server_unsigned(server):
    await add(server.ada, SKY)
    await upload(server.ada, "marmoset\nlemur")
    await server.bot.eraser.erase(server.ada.id)
    assert "marmoset" not in server.dump()
    assert server.sql("SELECT title, added_by FROM library") == [("Sky", None)]


async def test_a_loop_through_another_file_and_deep_nesting_are_refused(server):
    await add(server.ada, "# Egg\n- a {Hen}\n- b")
    assert "for ever: " in (await upload(server.ada, "# Hen\n- an {Egg}\n- c")).refusal

    def chain(depth):
        return "".join(f"# T{n}\n- {{T{n + 1}}}\n" for n in range(depth)) + f"# T{depth}\n- end"

    assert "more than 10 deep" in (await upload(server.ada, chain(11))).refusal
    await add(server.ada, chain(10))
    assert "end" in (await server.bo.slash("draw", what="T0")).card.text


@pytest.mark.parametrize("start", ["PK\x03\x04", "%PDF-1.4", "{\\rtf1"])
async def test_a_workbook_a_pdf_or_rich_text_gets_advice(server, start):
    assert "Save As" in (await upload(server.ada, start + " more")).refusal


async def test_a_megabyte_of_tables_and_a_table_of_a_thousand_entries_fit(server):
    rows = "".join(f"| {n} | {'mud ' * 40}|\n" for n in range(1, 21))
    text = "".join(f"## Bog {n}\n\n| d20 | Entry |\n|---|---|\n{rows}\n" for n in range(300))
    assert len(text) > 10**6
    await add(server.ada, text, "bogs.md")
    await add(server.ada, "\n".join(f"gull {n}" for n in range(1, 1001)), "Gulls.txt")
    assert "mud" in (await server.bo.slash("draw", what="Bog 299")).card.text
    server.script(1000)
    assert "gull 1000" in (await server.bo.slash("draw", what="gulls")).card.text


async def test_one_person_plays_alone_to_a_book_that_has_no_secret_in_it(server):
    ada = server.ada
    await ada.slash("play", game="Open table", title="Alone")
    server.script(100)
    await ada.slash("draw", what="Is the door locked?")
    await (await ada.press("What happened?")).submit(text="I try the window.")
    hidden = (await ada.slash("draw", what="cards", secret=True)).whisper.text
    book = (await ada.slash("story book")).card.book
    assert re.search(r"Is the door locked\?.*Yes, and more.*I try the window", book)
    [card] = re.findall(r"\w+ of (?:spades|hearts|diamonds|clubs)", hidden)
    assert card not in book + (await ada.slash("story previously")).text
