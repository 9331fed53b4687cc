"""What helps the players to invent: the deal, their characters, and each scene's card."""

from bot.messages.custom_id import Address
from cogs.fiasco import scene_facts, setup_cards
from cogs.fiasco.fates import fates
from cogs.fiasco.playsets import catalogue
from rules.fiasco import aftermath
from tests.cogs.fiasco import play
from tests.cogs.fiasco.play import BLACK, WHITE
from tests.cogs.fiasco.test_cards import shelve
from tests.rules.fiasco.builders import playset


async def test_a_scene_is_built_on_what_its_character_shares(server):
    gwen, ada, bo = players = await play.act_one(server)
    game, card = (await play.table(server)).game, play.card(gwen)
    shown = [pick.words(game.tables)[2].lstrip("…. ")[:60] in card.text for pick in game.web]
    assert shown == [True, True, False, False, True, True]
    assert "What does Gwen need from Bo" in card.text

    await gwen.press("Resolve")
    assert play.awaited(players) == players
    assert play.last_awaited(players) == gwen
    assert scene_facts.MEANING in card.text
    await gwen.react(card, BLACK)
    assert play.awaited(players) == [gwen]
    assert scene_facts.MEANS["black"] in card.text
    await gwen.press("Give to Ada")

    card = (await ada.press("Establish")).card
    assert card.text.index("set the scene") < card.text.index("vote")
    assert play.awaited(players) == [gwen, bo]
    await gwen.react(card, WHITE)
    await bo.react(card, WHITE)
    assert play.awaited(players) == [ada]


async def test_only_scenes_can_be_told_and_they_stay_cards_once_ended(server):
    players = await play.act_one(server)
    await play.act(players)
    await server.restart()
    table = await play.table(server)
    cards = [card for number in range(1, table.last_id + 1) if (card := table.card(number))]
    assert [card.tellable for card in cards] == [True] * 6 + [False] * 2
    assert "Scene 6" in cards[5].body[0]


async def test_a_dealt_setup_takes_one_swap_each_in_any_order(server):
    gwen, ada, bo = await play.gather(server)
    await gwen.press("Begin")
    assert "That move is for" in (await ada.press("Deal a setup")).refusal
    picture, card = (await gwen.press("Deal a setup")).public[-2:]
    drawn = picture.files
    dealt = (await play.table(server)).game
    await bo.choose("Ada and Bo: Relationship")
    game = (await play.table(server)).game
    assert game.web[2] != dealt.web[2]
    assert game.web[2].phrase(game.tables) in card.text
    assert len(picture.files) == 1
    assert picture.files != drawn
    assert "no swap left" in (await bo.choose("Gwen and Ada: Relationship")).refusal
    assert "no seat" in (await server.dee.choose("Gwen and Ada: Relationship")).refusal
    await gwen.choose("Gwen and Ada: Relationship")
    await ada.choose("Bo and Gwen: Relationship")
    assert not card.menus
    await gwen.press("Start Act One")
    assert game.web[2].phrase(game.tables) in (await gwen.slash("table recap")).card.file


async def test_a_character_has_pronouns_a_line_and_a_name_from_the_playset(server):
    await shelve(server, playset().model_copy(update={"names": ["Dot", "Walt"]}))
    gwen, ada, _ = await play.gather(server, playset="Testville")
    form = await ada.slash("fiasco character")
    await form.submit(offered=["Walt"], pronouns="he/him", about="Owes everyone")
    assert await gwen.suggestions("fiasco character", "name") == ["Dot"]
    assert "can't be blank" in (await (await gwen.slash("fiasco character")).submit()).refusal
    await ada.slash("fiasco character", name="Duke")
    for shown in (await gwen.slash("sheet", player=ada)).text, await play.recap(gwen):
        assert all(fact in shown for fact in ("Duke", "he/him", "Owes everyone"))
    await (await ada.slash("fiasco character")).submit(about="")
    assert "Owes everyone" not in await play.recap(gwen)


async def test_the_playset_menu_has_a_line_about_each(server):
    await shelve(server, playset())
    await server.gm.slash("fiasco start")
    offer = (await server.gm.press("Playset")).whisper
    about = [option["description"] for option in offer.menus[0]["options"]]
    assert len(set(about)) == len(catalogue.shipped()) + 1
    assert about[-1] == playset().blurb
    assert "English" not in offer.text
    assert "English" in str(setup_cards.playsets_card(1, ["Ours"], 1, language="de").body)


async def test_a_pick_that_was_never_offered_is_refused(server):
    gwen, *_ = await play.gather(server)
    card = (await gwen.press("Begin")).card
    address = Address.parse(card.menus[0]["custom_id"])._replace(verb="fiasco.pick", arg="0")
    assert "don't know" in (await gwen.press_late({"custom_id": str(address)}, card)).refusal


async def test_fates_that_outgrow_their_card_are_whole_behind_a_button(server):
    players = await play.reach(server, "aftermath", count=5)
    gwen, ada, *_ = players
    await ada.press("Roll")
    game = (await play.table(server)).game
    first, newest = (
        aftermath.earned(game, game.phase, seat, fates()) for seat in game.phase.throws
    )
    shown = play.card(gwen).text
    assert first[0] in shown
    assert newest[1] in shown
    assert sum(map(shown.count, {first[1], newest[1]})) == 1
    assert first[1] in (await gwen.press("Full text")).refusal

    await play.roll_all(players)
    told = [
        f"{player.name} sells the one ski to a man who has the other. " * 3 for player in players
    ]
    for player, line in zip(players, told, strict=True):
        await (await player.press("My lines")).submit(lines=line)
    assert [line.strip() in play.card(gwen).text for line in told] == [False] * 4 + [True]
    whole = (await ada.press("Full text")).refusal
    assert all(line.strip() in whole for line in told)
