import asyncio
import json

import pytest

from bot.limits import BURST
from cogs.fiasco.playsets import catalogue, kind
from rules.fiasco.reading import read_playset, to_markdown
from tests.cogs.fiasco.playsets.printing import pages, printed
from tests.rules.fiasco.reading.samples import playset, tables, written

LOW_TIDE = playset()
REVISED = playset(blurb="The tide is back.")
OURS = [ours.title for ours in catalogue.shipped()]


async def upload(person, sample=LOW_TIDE, **options):
    file = ("upload.md", to_markdown(sample).encode())
    return await person.slash("fiasco playset add", file=file, **options)


async def add(person, sample=LOW_TIDE, **options):
    return await person.press("Save", on=(await upload(person, sample, **options)).whisper)


async def kept(person, title="Low Tide"):
    shown = await person.slash("fiasco playset show", playset=title)
    return read_playset(shown.whisper.file, "")


def stored(server):
    return [title for (title,) in server.sql("SELECT title FROM library ORDER BY title")]


async def fill(server, count):
    for number in range(count):
        sample = playset(title=f"Tide {number} " + "of mud " * 12 + "only")
        await server.bot.library.save(server.guild.id, 1, catalogue.item_of(sample))


def as_json(sample):
    found = {t.name: {c.name: c.elements for c in t.categories} for t in tables(sample)}
    return json.dumps({"title": sample.title, "blurb": sample.blurb, **found})


@pytest.mark.parametrize(
    "file",
    [
        ("tide.pdf", printed(pages(LOW_TIDE))),
        ("tide.json", as_json(LOW_TIDE).encode()),
        ("tide.md", to_markdown(LOW_TIDE).encode("utf-8-sig")),
        (
            "tide.txt",
            "\r\n".join(["Low Tide", LOW_TIDE.blurb, *written(tables(LOW_TIDE))]).encode(),
        ),
    ],
    ids=lambda file: file[0],
)
async def test_a_file_is_previewed_in_private_and_kept_only_on_save(server, file):
    reply = await server.ada.slash("fiasco playset add", file=file)
    assert not reply.public
    assert "Low Tide" in reply.text
    for table in tables(LOW_TIDE):
        assert f"{table.name}\n" + " · ".join(c.name for c in table.categories) in reply.text
    assert reply.whisper.files == {"low-tide.md": to_markdown(LOW_TIDE).encode()}
    assert stored(server) == []

    await server.restart()
    saved = (await server.ada.press("Save")).whisper
    assert "Low Tide is saved." in saved.text
    assert not saved.buttons
    assert await kept(server.bo, "low") == LOW_TIDE
    assert await server.bo.suggestions("fiasco start", "playset", "tid") == ["Low Tide"]
    assert server.sql("SELECT * FROM drafts") == []


async def test_cancel_keeps_nothing(server):
    await upload(server.ada)
    assert not (await server.ada.press("Cancel")).whisper.buttons
    assert stored(server) == server.sql("SELECT * FROM drafts") == []


async def test_each_preview_saves_what_it_showed_and_only_once(server):
    first, again = [(await upload(server.ada)).whisper for _ in range(2)]
    await upload(server.ada, REVISED)
    await server.ada.press("Save", on=first)
    assert await kept(server.ada) == LOW_TIDE
    assert "saved or cancelled already" in (await server.ada.press("Save", on=again)).refusal


async def test_a_file_that_falls_short_comes_back_to_be_mended(server):
    lines = ["Low Tide", LOW_TIDE.blurb, *written(tables(LOW_TIDE))]
    lines.remove("5 The harbour wants, officially")
    reply = await server.ada.slash("fiasco playset add", file=("a.txt", "\n".join(lines).encode()))
    assert reply.refusal.startswith("Needs 1 (Harbour wants) has 5 Elements, not 6.")
    assert not reply.whisper.buttons

    gap = "4. 3 spare harbour wants\n"
    mended = reply.whisper.file.replace(gap, gap + "5. The harbour wants, officially\n")
    await server.ada.slash("fiasco playset add", file=("a.md", mended.encode()))
    await server.ada.press("Save")
    assert await kept(server.ada) == LOW_TIDE


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"No game on Friday.", "no playset"), (b"\xff\xfeL\0", "UTF-8"), (b"%PDF-1.4", "damaged")],
)
async def test_other_files_are_refused_by_cause(server, data, cause):
    assert cause in (await server.ada.slash("fiasco playset add", file=("a.pdf", data))).refusal


async def test_a_title_can_be_given_and_stays_text(server):
    title = "**潮** @everyone [x](https://example.com)"
    saved = await add(server.ada, title=title)
    assert stored(server) == [title]
    assert r"\*\*潮\*\* \@everyone \[x]" in saved.whisper.markdown
    assert (await kept(server.ada, title)).title == title
    assert "Keep it to 100" in (await upload(server.ada, title="m" * 101)).refusal


async def test_the_longest_playset_fits_its_cards(server):
    vast = playset(title="🌊" * 100, blurb="*" * 1000, tilt=True)
    for table in tables(vast):
        for category in table.categories:
            category.name = category.name.ljust(200, "_")
            category.elements = [text.ljust(1000, "~") for text in category.elements]
    assert "is saved" in (await add(server.ada, vast)).text
    shown = await server.ada.slash("fiasco playset show", playset="🌊")
    assert shown.whisper.files["playset.md"].decode() == to_markdown(vast)


@pytest.mark.parametrize("who", ["ada", "moderator"])
async def test_the_same_title_replaces_for_whoever_added_it_or_a_moderator(server, who):
    await add(server.ada)
    person = getattr(server, who)
    preview = await upload(person, REVISED, title="LOW  tide!")
    assert "Save replaces this server's Low Tide." in preview.text
    assert "in place of the old one" in (await person.press("Save")).text
    assert stored(server) == ["LOW tide!"]
    assert (await kept(server.bo)).blurb == REVISED.blurb


async def test_nobody_else_replaces_it_even_from_an_earlier_preview(server):
    await upload(server.bo, REVISED)
    await add(server.ada)
    assert "only whoever added it or a moderator" in (await server.bo.press("Save")).refusal
    assert "only whoever added it or a moderator" in (await upload(server.bo, REVISED)).refusal
    assert await kept(server.bo) == LOW_TIDE


async def test_a_title_taken_since_the_preview_is_not_replaced_without_warning(server):
    await upload(server.moderator, REVISED)
    await add(server.ada)
    assert "Save replaces" in (await server.moderator.press("Save")).text
    assert await kept(server.bo) == LOW_TIDE
    await server.moderator.press("Save")
    assert await kept(server.bo) == REVISED


async def test_a_copy_of_one_of_ours_is_kept_beside_it(server):
    ours = await kept(server.ada, OURS[0])
    assert ours == catalogue.shipped()[0]
    await add(server.ada, ours.model_copy(update={"blurb": "Ours now."}))
    assert stored(server) == [f"{OURS[0]} (house version)"]
    assert await kept(server.ada, OURS[0]) == ours


async def test_a_full_server_takes_replacements_but_no_more(server):
    await fill(server, 199)
    await add(server.ada)
    assert "200 of those" in (await upload(server.bo, title="High Tide")).refusal
    assert "in place of" in (await add(server.ada, REVISED)).text
    listed = (await server.bo.slash("fiasco playset list")).whisper
    assert "200 of 200" in listed.text
    assert all(title in listed.file for title in stored(server))
    assert len(await server.bo.suggestions("fiasco playset show", "playset")) == 25


async def test_of_two_saves_at_once_one_gets_the_last_place(server, monkeypatch):
    await fill(server, 199)
    await upload(server.ada)
    await upload(server.bo, title="High Tide")
    gate, cog = asyncio.Event(), server.bot.get_cog("LibraryCog")

    async def parked(press):
        await server.env.external_wait(gate.wait(), reason="the other Save")
        await cog.save(press)

    monkeypatch.setitem(server.bot.router.controls, "playset.save", parked)
    for person in server.ada, server.bo:
        await person.actor.click(person.sees()[0], label="Save")
    gate.set()
    await server.env.settle()
    assert len(stored(server)) == 200
    assert "Low Tide is saved" in server.ada.sees()[0].text
    assert "which is the limit" in server.bo.sees()[0].text


async def test_another_server_sees_nothing_of_it(server):
    await add(server.ada)
    stranger = server.join("Zed", channel=server.new_guild().create_text_channel("elsewhere"))
    await server.env.settle()
    assert "Low Tide" in (await server.bo.slash("fiasco playset list")).text
    assert "Low Tide" not in (await stranger.slash("fiasco playset list")).text
    for command in "fiasco start", "fiasco playset show", "fiasco playset remove":
        assert "Low Tide" not in await stranger.suggestions(command, "playset")
        assert "no playset called" in (await stranger.slash(command, playset="Low Tide")).refusal
    await add(stranger, REVISED)
    assert (await kept(server.ada), await kept(stranger)) == (LOW_TIDE, REVISED)


@pytest.mark.parametrize("who", ["ada", "moderator"])
async def test_whoever_added_it_or_a_moderator_removes_it_and_gets_a_copy(server, who):
    await add(server.ada)
    person = getattr(server, who)
    assert await person.suggestions("fiasco playset remove", "playset") == ["Low Tide"]
    removed = await person.slash("fiasco playset remove", playset="low tide")
    assert removed.whisper.file == to_markdown(LOW_TIDE)
    assert await server.bo.suggestions("fiasco playset show", "playset") == OURS


async def test_nobody_else_removes_it_and_nobody_removes_ours(server):
    await add(server.ada)
    assert await server.bo.suggestions("fiasco playset remove", "playset") == []
    refused = await server.bo.slash("fiasco playset remove", playset="Low Tide")
    assert "Only whoever added Low Tide" in refused.refusal
    refused = await server.moderator.slash("fiasco playset remove", playset=OURS[0])
    assert "built in" in refused.refusal
    assert stored(server) == ["Low Tide"]


async def test_a_slow_file_is_deferred_and_holds_up_nobody(server, monkeypatch):
    gate, read = asyncio.Event(), kind.run_job

    async def slowly(*arguments, **limits):
        await server.env.external_wait(gate.wait(), reason="a slow file")
        return await read(*arguments, **limits)

    monkeypatch.setattr(kind, "run_job", slowly)
    file = ("tide.md", to_markdown(LOW_TIDE).encode())
    adding = await server.ada.actor.slash(server.channel, "fiasco playset add", file=file)
    await server.env.advance_time(2.5)
    assert adding.deferred
    assert (await server.bo.slash("fiasco start")).public
    gate.set()
    await server.env.settle()
    assert "is saved" in (await server.ada.press("Save")).text


async def upload_lines(person, lines):
    return await person.slash(
        "fiasco playset add", file=("Low Tide.txt", "\n".join(lines).encode())
    )


async def test_the_preview_says_what_was_left_out(server):
    lines = written(tables(LOW_TIDE))
    lines.insert(lines.index("4 3 spare harbour wants"), "See the *map* @everyone")
    preview = (await upload_lines(server.ada, lines)).whisper
    assert r"1 line: “See the \*map\* \@everyone”" in preview.markdown
    assert preview.files["left-out.txt"] == b"See the *map* @everyone"
    await server.ada.press("Save")
    assert tables(await kept(server.bo)) == tables(LOW_TIDE)


async def test_a_heading_used_twice_is_warned_of_and_can_be_put_right(server):
    twice = tables(playset(["Relationships", "Needs", "Needs", "Objects"]))
    assert "headed “Needs”" in (await upload_lines(server.ada, written(twice))).text
    assert "⚠️" not in (await (await server.ada.press("Which table is which?")).submit()).text
    await server.ada.press("Save")
    assert tables(await kept(server.bo)) == tables(LOW_TIDE)


@pytest.mark.parametrize(("tilt", "order"), [("0", [4, 2, 1, 3, 0]), ("usual", [4, 2, 1, 3])])
async def test_the_uploader_says_which_table_is_which(server, tilt, order):
    sample = playset(["Suhteet", "Tarpeet", "Paikat", "Esineet"], tilt=True)
    sample.tilt.name = "Käänne"
    assert "“Käänne”, for the Tilt" in (await upload(server.ada, sample)).text
    await server.restart()
    form = await server.ada.press("Which table is which?")
    await form.submit(relationships=["4"], needs=["2"], locations=["1"], tilt=[tilt])
    await server.ada.press("Save")
    found = [table.categories for table in tables(await kept(server.bo))]
    assert found == [tables(sample)[at].categories for at in order]
    assert server.sql("SELECT * FROM drafts") == []


async def test_one_table_cannot_take_two_places(server):
    preview = (await upload(server.ada)).whisper
    form = await server.ada.press("Which table is which?")
    assert "a different table" in (await form.submit(needs=["0"])).text
    await server.ada.press("Save", on=preview)
    assert await kept(server.bo) == LOW_TIDE


@pytest.mark.parametrize("title", OURS)
async def test_ours_have_a_pitch_and_names_which_their_downloads_keep(server, title):
    ours = await kept(server.ada, title)
    assert ours in catalogue.shipped()
    assert len(ours.names) == 24
    assert ours.pitch
    assert ours.pitch in (await server.ada.slash("fiasco playset list")).text
    assert bool(ours.tilt) == (title == "What We Owe")


async def test_an_upload_counts_as_heavy_work(server):
    server.bot.limits.spend(server.ada.id, BURST)
    assert "limit on heavy work" in (await upload(server.ada)).refusal
    assert "is saved" in (await add(server.bo)).text
