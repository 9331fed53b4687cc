"""A person is not a seat: a seeded walk through each game, with every typed text tagged."""

import json
import re
from collections import Counter
from io import BytesIO
from zipfile import ZipFile

import pytest

from bot.book.manuscript import Passage
from bot.story.recap import write as write_recap
from bot.table import read_lines
from rules.core import Name, Roster, Words
from tests.cogs.games import COGS_WITH_EXAMPLE, WITH_EXAMPLE, export_from, import_anew
from tests.cogs.random_player import ENDS_THE_TABLE, RandomPlayer, verb
from tests.cogs.story.play import blocks, recap, whole
from tests.cogs.test_random_player import SOAK
from tests.english import parts_of
from tests.simulated import simulate

STEPS = 60
UNTITLED = "Prologue", "The story"
TAG = re.compile(r"zq(\d+)z")
LEFT_OUT = re.compile(
    "privacy|lines|playset|start|fortunately$|import|export|end$|delete|book|odds"
)
# What docs/privacy.md says will stay: things set up for everyone, and a sheet that is handed on.
FOR_EVERYONE = re.compile(
    "monster|premise|edit-draw|template|opposition|story.title|library|set-up"
)
SHEETS = re.compile("character|fiction.(sheet|experience|note|grant)")


class Walk(RandomPlayer):
    def __init__(self, server, seed):
        super().__init__(server, seed)
        self.commands = [c for c in self.commands if not LEFT_OUT.search(c.qualified_name)]
        self.tried.update(dict.fromkeys(ENDS_THE_TABLE, 2))
        self.shunned |= {"menu.open", "story.owner", "story.claim", "story.book_again"}
        self.typed = []
        """Who typed each tag, and into what."""
        self.handed_on = set()
        self.credited = {}
        self.done = Counter()

    def text(self, limit):
        self.typed.append(self.typing)
        return f"zq{len(self.typed) - 1}z"

    def answer(self, field):
        return self.text(0) if "max_length" in field else super().answer(field)

    async def everyday(self, person, export):
        return await self.command(person, export)

    chat = everyday

    def tables(self):
        rows = self.server.sql("SELECT id, roster FROM tables")
        return {table: Roster.model_validate_json(roster) for table, roster in rows}

    def gm(self):
        roster = self.tables()[max(self.tables())]
        gm = roster.players[roster.gm]
        return next((p.at(self.channel) for p in self.everyone if gm and p.id == gm.id), None)

    def anyone(self):
        return self.chance.choice(self.everyone[:5]).at(self.channel)

    async def step(self):
        ways = {self.play: 24, self.undo: 3, self.seat: 3, self.hand_table_over: 1}
        ways |= {self.keep: 1, self.move_house: 1, self.erase: 1}
        ways |= {self.tell: 4, self.keep_all: 2, self.edit_story: 6}
        [way] = self.chance.choices(list(ways), list(ways.values()))
        self.done[way.__name__] += bool(await way())
        self.check_credit()
        await self.check_views()

    async def play(self):
        await self.act(self.channel, "")
        return True

    async def undo(self):
        undoer = self.gm() or self.anyone()
        reply = await undoer.slash("table undo")
        if answers := [b for m in reply.private for b in m.buttons if b.startswith("Undo")]:
            reply = await undoer.press(self.chance.choice(answers))
        return reply.saved

    async def seat(self):
        moderator = self.server.moderator.at(self.channel)
        leaver = {"player": self.anyone()} if self.chance.random() < 0.8 else {}
        return (await moderator.slash("table seat", to=self.anyone(), **leaver)).saved

    async def hand_table_over(self):
        moderator = self.server.moderator.at(self.channel)
        return (await moderator.slash("table gm", player=self.anyone())).saved

    async def keep(self):
        author = self.anyone()
        self.typing = author, "chat"
        return (await self.anyone().keep(await author.say(self.text(0)))).saved

    async def tell(self):
        person = self.anyone()
        if cards := [each for each in person.sees() if "What happened?" in each.buttons][:2]:
            form = await person.press("What happened?", self.chance.choice(cards))
        else:
            form = await person.slash("story write")
        return form.form and (await self.fill_in(form)).saved

    async def keep_all(self):
        """Post, some of it by a proxy whose name its author then claims, and keep it all."""
        for author in self.anyone(), self.anyone():
            self.typing = author, "chat"
            await author.say(self.text(0))
        if not (await author.slash("story write", text=self.text(0))).saved:
            return False  # only someone who has played can claim a name
        name = self.text(0)
        hook = self.server.guild.create_webhook(self.channel, "Proxy")
        proxied = await hook.send(self.text(0), username=name)
        keeper = self.server.moderator.at(self.channel)
        if "Keep" not in (await keeper.slash("story keep")).whisper.buttons or not (
            (await keeper.press("Keep")).saved
        ):
            self.server.env.backend.delete_message(self.channel.id, proxied.id)
            return False
        panel = await whole(author)
        await author.press("Proxy names", panel)
        await author.choose(name, panel)
        if "It is mine" in panel.buttons:
            return (await author.press("It is mine", panel)).saved
        return (await author.choose(author.name, panel)).saved

    async def edit_story(self):
        person = self.chance.choice([self.anyone(), self.gm() or self.anyone()])
        panel, saved = (await person.slash("story edit")).whisper, self.server.tables()
        for _ in range(5):
            controls = [*panel.buttons.values(), *panel.menus]
            if not (controls := [each for each in controls if verb(each) not in self.shunned]):
                break
            picks = [each for each in controls if verb(each) in ("story.open", "story.after")]
            control = self.chance.choice(picks * 8 + controls)
            if "options" in control:
                reply = await person.pick(panel, control, self.chance.choice(control["options"]))
            else:
                reply = await person.press_late(control, panel)
            if reply.form:
                await self.fill_in(reply)
        return self.server.tables() != saved

    async def move_house(self):
        if not (gm := self.gm()):
            return False
        before = await recap(gm)
        there = gm.at(self.server.new_channel())
        assert (await there.slash("table import", file=await export_file(gm))).saved
        assert await recap(there) == before
        self.channel = there.channel
        return True

    async def erase(self, leaver=None):
        leaver = leaver or self.anyone()
        if "Erase me" not in (await leaver.slash("privacy")).whisper.buttons:
            return False
        await leaver.press("Erase me")
        await leaver.press("Erase me")
        reader = self.server.moderator.at(self.channel)
        shown = (await reader.slash("table show")).text + await recap(reader)
        exported = unpacked(*await export_file(self.gm())) if self.gm() else ""
        on_disk = self.server.bytes_on_disk().decode("latin-1")
        for text in shown, exported, on_disk:
            left = [(tag, *self.typed[int(tag)]) for tag in set(TAG.findall(text))]
            theirs = [(tag, source) for tag, typist, source in left if typist == leaver]
            assert [each for each in theirs if not self.stays(leaver, each[1])] == []
        return True

    def stays(self, person, source):
        return FOR_EVERYONE.search(source) or (SHEETS.search(source) and person in self.handed_on)

    async def check_views(self):
        """The book, the recap and `previously` tell the same passages, in the same order."""
        bot = self.server.bot
        table = await bot.engine.read_channel(self.channel.id, past=True)
        story = await bot.publisher.story(table)
        book = await bot.publisher.manuscript(story)
        text = b"".join([part async for part in write_recap(story, [])]).decode()
        retold = (await bot.publisher.previously(table)).body

        told = [block for block in blocks(book) if isinstance(block, Passage)]
        in_book = TAG.findall(str([(p.text, [f.alt for f in p.figures]) for p in told]))
        quoted = re.findall(r"^> (?:\*\*.*?:\*\*)?(.*)", text, re.MULTILINE)
        assert TAG.findall(" ".join(quoted)) == in_book
        latest = TAG.findall(
            " ".join(re.findall(r"^\*\*.*?:\*\*(.*)", "\n".join(retold), re.MULTILINE))
        )
        assert latest == [tag for tag in in_book if tag in latest]
        self.done["agree"] += bool(latest)
        titles = [each.title for each in book.chapters if each.title not in UNTITLED]
        headings = iter(re.findall(r"^### (.*)", text, re.MULTILINE))
        assert all(title in headings for title in titles)

    def check_credit(self):
        """Each name and quotation stays with the person whom it was first given to."""
        rosters = self.tables()
        for roster in rosters.values():
            moved = {roster.players[seat].id for seat in roster.people if roster.players[seat]}
            self.handed_on |= {person for person in self.everyone if person.id in moved}
        for table, move, author, kind, lines in self.server.sql(
            "SELECT table_id, move, author, kind, lines FROM journal"
        ):
            roster = rosters[table]
            parts = [part for line in read_lines(lines) for part in parts_of(line)]
            people = [author, *(part.person for part in parts if isinstance(part, Name))]
            users = [user_of(roster, person) for person in people]
            # A title is its last writer's, and a message that was removed is nobody's.
            if kind == "dice" or len(users) > 1:
                first = self.credited.setdefault((table, move), users)
                assert all(now in (was, None) for was, now in zip(first, users, strict=True)), lines
            for words in (part for part in parts if isinstance(part, Words)):
                for typist, source in (self.typed[int(tag)] for tag in TAG.findall(words.text)):
                    if not self.stays(typist, source):
                        assert user_of(roster, words.person) == typist.id, (source, lines)


async def export_file(gm):
    """Return an export's name and bytes. One with pictures is a ZIP."""
    [file] = (await gm.slash("table export")).whisper.files.items()
    return file


def unpacked(name, data):
    if name.endswith(".zip"):
        with ZipFile(BytesIO(data)) as archive:
            data = b"".join(map(archive.read, archive.namelist()))
    return data.decode("latin-1")


def user_of(roster, person):
    seat = None if person is None else roster.seat_of(person)
    return None if seat is None else roster.players[seat].id


@pytest.mark.parametrize("seed", range(12 if SOAK else 1))
@pytest.mark.parametrize("game", WITH_EXAMPLE)
async def test_words_and_deeds_stay_with_their_person_and_go_with_them(
    tmp_path, errors, game, seed
):
    async with simulate(tmp_path, COGS_WITH_EXAMPLE) as server:
        exports = [await export_from(server.gm) async for _ in WITH_EXAMPLE[game](server)]
        walk = Walk(server, seed)
        for export in walk.chance.sample(exports, 2):
            assert not json.loads(export)["ended"]
            walk.channel = (await import_anew(server.gm, export))[1].channel
            for _ in range(STEPS):
                await walk.step()
            for _ in range(STEPS):  # since most hand-overs that chance picks are refused
                walk.done["seat"] = walk.done["seat"] or bool(await walk.seat())
        for person in walk.everyone[:5]:
            walk.done["erase"] += await walk.erase(person.at(walk.channel))
    assert walk.typed
    assert all(walk.done[way] for way in ("seat", "erase", "edit_story", "agree")), walk.done
