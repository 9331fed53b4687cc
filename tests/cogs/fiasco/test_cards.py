"""What each card offers, and to whom."""

import pytest

from bot.text import unescape
from cogs.fiasco.fates import fates
from cogs.fiasco.playsets import catalogue
from rules.fiasco.playset import LONGEST_ELEMENT, LONGEST_NAME
from tests.cogs.fiasco import play
from tests.cogs.fiasco.play import BLACK, WHITE
from tests.rules.fiasco.builders import playset


def options(card, menu=0):
    return [option["label"] for option in card.menus[menu]["options"]]


async def shelve(server, *playsets):
    for one in playsets:
        await server.bot.library.save(server.guild.id, 1, catalogue.item_of(one))


def test_what_ships_is_complete_and_never_repeats_itself():
    tables = [catalogue.tilt()]
    for one in catalogue.shipped():
        assert one.blurb
        assert [table.name for table in one.details] == ["Needs", "Locations", "Objects"]
        tables += [one.relationships, *one.details]
    elements = {e for table in tables for category in table.categories for e in category.elements}
    assert len(elements) == 4 * 144 + 36
    earned = [fates().of(score) for score in range(-60, 61)]
    assert len({fate.title for fate in earned}) == 19
    assert len({text for fate in earned for text in (fate.text, fate.dead)}) == 2 * 19


async def test_a_playset_is_named_at_the_start_or_chosen_in_the_lobby(server):
    gwen, ada = server.gm, server.ada
    assert await gwen.suggestions("fiasco start", "playset", "lay") == ["The Long Layover"]
    assert "no playset called" in (await gwen.slash("fiasco start", playset="Mars")).refusal
    await play.gather(server, playset="layover")
    lobby = play.card(gwen)
    assert "Fiasco: The Long Layover" in lobby.text
    assert "That move is for Gwen" in (await ada.press("Playset")).refusal
    await gwen.press("Playset")
    await gwen.choose("Saints")
    assert "Fiasco: Saints Preserve Us" in lobby.text
    await gwen.press("Begin")
    await server.restart()
    assert (await gwen.slash("table recap")).card.file.startswith("# Saints Preserve Us")


async def test_the_lobby_offers_all_of_a_full_shelf(server):
    titles = [f"Town {number:03}" for number in range(200)]
    await shelve(server, *(playset().model_copy(update={"title": title}) for title in titles))
    await server.gm.slash("fiasco start")
    await server.gm.press("Playset")
    assert "Fiasco: Town 199" in (await server.gm.choose("Town 199")).card.text


async def test_the_lobby_seats_three_to_five_and_the_smallest_home_town_goes_first(server):
    await server.gm.slash("roll", what="Just roll")
    lobby = (await server.gm.press("Start Fiasco")).card
    assert "2 more needed" in lobby.text
    assert "you have 1" in (await server.gm.press("Begin")).refusal
    await server.gm.press("Leave")
    assert "nobody yet" in lobby.text
    for player in play.everyone(server):
        assert len((await player.press("Join")).requests) == 1
    assert "All five seats" in (await server.moderator.press("Join")).refusal
    await server.ada.choose("Cy")
    assert "goes first: Cy" in lobby.text
    assert (await server.gm.press("Begin")).card.pings == [server.cy]


async def test_a_pick_is_where_then_what_and_offers_only_what_the_dice_allow(server):
    gwen, ada, bo = await play.gather(server)
    server.script(*[2] * 10, 5, 6)
    card = (await gwen.press("Begin")).card
    assert len(options(card)) == 6
    assert "That move is for Gwen" in (await ada.choose("Ada and Bo: Detail")).refusal
    step = await gwen.choose("Ada and Bo: Detail")
    assert len(step.requests) == 1
    assert not card.files
    assert [label[0] for label in options(card)] == list("256" * 3)
    await gwen.choose("5 · ")
    await ada.choose("Ada and Bo: Need")
    needs = catalogue.shipped()[0].details[0].categories[4].elements
    assert [f"2 · {needs[1]}", f"6 · {needs[5]}"] == play.card(ada).text.splitlines()[4:6]
    await ada.choose("6 · ")
    await bo.choose("Gwen and Ada: Detail")
    kinds = [option["description"] for option in play.card(bo).menus[0]["options"]]
    assert kinds == ["Location", "Object"]
    await ada.slash("table undo")
    assert play.awaited([gwen, ada, bo]) == [ada]


async def test_a_group_that_set_up_on_paper_goes_straight_to_naming(server):
    players = await play.gather(server)
    await players[0].press("Begin")
    assert "That move is for" in (await players[1].press("Skip setup")).refusal
    assert "Who are you?" in (await players[0].press("Skip setup")).card.text
    assert "The Setup" not in (await play.play_out(players)).file


async def test_table_show_has_the_picture_and_a_button_for_all_of_it_in_words(server):
    gwen, ada, _ = await play.reach(server, "act-two")
    await ada.slash("fiasco character", dead=True)
    await ada.slash("fiasco away", player=server.bo)
    table, scene = (await gwen.slash("table show")).public[-2:]
    assert table.files["picture.png"].startswith(b"\x89PNG")
    assert "Establish" in scene.buttons
    game = (await server.bot.engine.read_channel(server.channel.id)).game
    whole = (await server.dee.press("Full text", table)).whisper
    for pick in [*game.web, *game.tilt]:
        assert pick.phrase(game.tables) in whole.text
        assert pick.phrase(game.tables) not in table.text
    assert whole.text.splitlines()[-4:] == [
        "Dot Pruitt (Gwen): 2 white · up now",
        "Walt Jr. (Ada): 2 black · dead",
        "Mona Kowalski (Bo): 1 white, 1 black · away",
        "-# Pile: 3 white, 3 black",
    ]
    assert (await server.dee.press("See table")).whisper.text == table.text


async def test_a_sheet_has_what_a_character_shares_with_each_neighbour(server):
    gwen, ada, _ = await play.act_one(server)
    await (await ada.slash("fiasco character")).submit(name="**Duke** @everyone")
    sheet = (await gwen.slash("sheet", player=ada)).whisper
    assert unescape(sheet.markdown).startswith("### **Duke** @everyone\n-# Played by Ada")
    assert "With Gwen\n- Relationship" in sheet.text
    assert "With Bo\n- Relationship" in sheet.text
    assert "has that name" in (await gwen.slash("fiasco character", name="duke everyone")).refusal
    assert "no seat" in (await gwen.slash("sheet", player=server.dee)).refusal
    assert "no seat" in (await server.dee.slash("fiasco character")).refusal


async def test_act_two_shows_the_hand_that_a_die_will_join_before_it_is_chosen(server):
    players = await play.reach(server, "act-two")
    card = (await players[0].press("Resolve")).card
    assert "Dot Pruitt holds " in card.text
    assert ", and keeps this die." in card.text


async def test_the_fates_stay_in_the_chat_once_the_game_is_finished(server):
    gwen, *_ = await play.reach(server, "montage")
    card, table = play.card(gwen), fates()
    told = [f.text for f in (table.zero, *table.black, *table.white) if f.text in card.text]
    assert "Selling the one ski." in (await gwen.press("Finish")).card.file
    assert "Selling the one ski." not in card.text
    assert not card.buttons
    assert told
    assert all(text in card.text for text in told)


async def test_the_table_plays_a_scene_for_someone_who_is_away_until_they_act(server):
    [gwen, ada, bo], card = await play.tied_while_away(server)
    assert play.awaited([gwen, ada, bo]) == [ada, bo]
    await bo.press("Goes badly")
    assert "Bo stood in" in card.text
    assert "(Ada stood in.)" in (await ada.press("Give to Bo")).text
    await ada.press("Establish")
    assert play.awaited([gwen, ada, bo]) == [bo]
    await gwen.react(play.card(gwen), WHITE)
    assert "⚪ Well: Gwen" in play.card(gwen).text


async def test_level_votes_still_ask_those_who_have_not_voted(server):
    players, card = await play.established(server, 5)
    gwen, ada, bo, cy, dee = players
    await ada.react(card, WHITE)
    await bo.react(card, BLACK)
    assert play.awaited(players) == [gwen, cy, dee]


async def test_the_die_command_votes_and_says_why_when_it_cannot(server):
    gwen, ada, bo = await play.act_one(server)
    assert "Establish or Resolve" in (await ada.slash("fiasco die", colour="white")).refusal
    await gwen.press("Establish")
    assert "other players choose" in (await gwen.slash("fiasco die", colour="white")).refusal
    await ada.slash("fiasco die", colour="white")
    assert "It goes well for Gwen" in (await bo.slash("fiasco die", colour="white")).text


async def test_a_double_click_gives_one_die(server):
    gwen, *_ = await play.reach(server, "give")
    card = play.card(gwen)
    button = card.buttons["Give to Walt Jr."]
    await gwen.press("Give to Walt Jr.")
    assert "moved on" in (await gwen.press_late(button, card)).refusal


async def test_a_line_typed_as_the_scene_ends_still_reaches_the_recap(server):
    gwen, ada, _ = players = await play.reach(server, "give")
    form = await play.add_a_line(ada)
    await play.end_scene(players)
    await server.restart()
    await form.submit(line="The bear wakes.")
    assert "**Walt Jr.:** The bear wakes." in (await gwen.slash("table recap")).card.file


async def test_the_tilt_is_rolled_by_command_or_button_after_showing_the_odds(server):
    gwen, ada, bo = players = await play.act_one(server)
    assert "only after each act" in (await gwen.slash("roll", what="Just roll")).refusal
    for emoji in [WHITE, BLACK] * 3:
        await play.scene(players, emoji=emoji)
    card = play.card(gwen)
    assert "Ada holds 1 white, 1 black\n-# White 42% · Black 42% · Zero 17%" in card.text
    server.script(6, 3, 1, 2, 5, 1, *[1, 2, 3] * 2)
    assert (
        "Gwen scores 3 white (white 6 and black 3)"
        in (await gwen.slash("roll", what="Just roll")).text
    )
    assert "has rolled" in (await gwen.press("Roll")).refusal
    await ada.press("Roll")
    await ada.slash("fiasco away", player=bo)
    last = await gwen.press("Roll for Bo")
    assert "Bo scores 4 white (white 5 and black 1). (Gwen stood in.)" in last.text
    assert "Bo (white) and Ada (black) choose" in last.text
    assert [label[0] for label in options(last.card)] == ["1", "2", "3"]


async def test_too_many_montage_lines_are_refused_and_kept_for_editing(server):
    gwen, *_ = await play.reach(server, "montage")
    typed = "\n".join("abcde")
    assert (
        "4 dice and wrote 5" in (await (await gwen.press("My lines")).submit(lines=typed)).refusal
    )
    assert (await gwen.press("Edit")).fields["lines"]["value"] == typed


@pytest.mark.parametrize("letter", ["*", "🎲"])
async def test_the_longest_playset_and_names_fit_every_card(server, letter):
    longest = playset()
    for table in longest.relationships, *longest.details:
        table.name = letter * LONGEST_NAME
        for category in table.categories:
            category.name, category.elements = table.name, [letter * LONGEST_ELEMENT] * 6
    longest.tilt, longest.blurb = longest.relationships, letter * 1000
    await shelve(server, longest)
    players = await play.gather(server, 5, playset=longest.title)
    for number, player in enumerate(players):
        assert (await player.slash("fiasco character", name=f"{number}{letter * 59}")).saved
    assert "The End" in (await play.play_out(players)).text
