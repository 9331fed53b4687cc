import json

from tests.cogs.custom.play import add, family, start, upload
from tests.cogs.games import export_from, import_anew

TIN_STARS = family("two-dice")


async def test_the_preview_shows_the_sheet_the_odds_and_the_tables(server):
    preview = (await upload(server.ada, TIN_STARS)).whisper.text
    for line in "Grit: -1 to 3, starting at 1", "28% They back down. (10+)", "Town: d2, 2 entries":
        assert line in preview
    assert "Tin Stars" not in await server.bo.suggestions("play", "game")
    await server.ada.press("Save")
    assert await server.bo.suggestions("play", "game", "tin") == ["Tin Stars"]
    elsewhere = server.join("Far", channel=server.new_guild().create_text_channel("far"))
    assert await elsewhere.suggestions("play", "game", "tin") == []


async def test_every_fault_is_told_at_once(server):
    broken = TIN_STARS.replace("{Grit}", "{Girt}").replace("Aid: ", "Aid:")
    told = (await upload(server.ada, broken)).refusal
    assert "line 9: there is no Girt. Did you mean Grit?\nline 12: put a space" in told


async def test_each_shipped_game_is_handed_out_as_a_file_that_reads_back(server):
    for title in "The Night Mail", "One More Song", "The Blank on the Map":
        [name] = await server.ada.suggestions("library show", "title", title)
        file = (await server.ada.slash("library show", title=name)).whisper.file
        assert "Save" in (await upload(server.ada, file)).whisper.buttons


async def test_a_roll_from_its_card_to_the_story(server):
    assert "Marshal: Gwen" in (await start(server.gm, TIN_STARS)).card.text
    assert "Stand tall" in await server.ada.suggestions("roll", "what")
    card = (await server.ada.slash("roll", what="stand tall at high noon")).card
    assert "28% They back down." in card.text
    assert len((await server.ada.press("Sun behind you")).requests) == 1
    assert "42% They back down." in card.text
    assert "your own" in (await server.ada.press("Aid")).refusal
    await (await server.bo.press("Interfere")).submit(how="I cough")
    assert "17% They back down." in card.text
    assert "only the Marshal can cancel" in (await server.ada.press("Cancel")).refusal
    server.script(1, 2, 4, 1)
    await server.ada.press("Roll", card)
    assert card.text.startswith("### You wake up in Dry Fork.")
    for line in "at high noon", "Bo interferes: I cough", "●●● 3/3 (+3)", "Hurt 3: Boots off.":
        assert line in card.text
    assert "What happened?" in card.buttons
    await server.gm.slash("table undo")
    assert "○○○ 0/3" in (await server.ada.slash("sheet")).text


async def test_the_card_offers_the_choice_of_roll_and_of_stat(server):
    await start(server.gm, family("pool") + "  Rest: d6\n")
    card = (await server.ada.press("Roll")).card
    await server.ada.choose("Act")
    assert ("2d6kh1" in card.text, "Sneak 2 · Brawl 0" in card.text) == (True, True)
    await server.ada.press("Brawl")
    assert "2d6kl1" in card.text


async def test_a_files_text_stays_text(server):
    trap = "@everyone <@1> [a](https://b.c) **b** `/table end`"
    text = TIN_STARS.replace("They back down.", trap).replace("GM: Marshal", f"About: {trap}")
    table = (await start(server.gm, text)).card
    server.script(6, 6)
    await server.ada.slash("roll", what="stand tall")
    result = (await server.ada.press("Roll")).card
    for message in table, result, (await server.ada.slash("help")).whisper:
        assert r"\@everyone \<@1> \[a](https\://b.c) \*\*b\*\* \`/table end\`" in message.markdown


async def test_a_long_sheet_is_asked_for_a_page_at_a_time(server):
    kinds = ["text", "pick A, B", "number 0 to 3", "number 0 to 100", "track 0 to 3"]
    sheet = "".join(f"  F{n}: {kinds[n % 5]}\n" for n in range(60))
    await start(server.gm, f"Game: Long\nSheet:\n{sheet}")
    reply = await (await server.ada.press("My character")).submit(name="Wren", f3="77")
    for _ in range(8):
        reply = await (await server.ada.press("Next page")).submit()
    assert not reply.public
    card = (await (await server.ada.press("Next page")).submit(f56=["B"])).card
    assert ("F3 77" in card.text, "F56: B" in card.text) == (True, True)

    await server.ada.press("My character")
    await (await server.ada.choose("F55")).submit(f55="Tall")
    await server.ada.slash("sheet")
    await server.ada.choose("F58")
    assert "F58 1" in (await server.ada.press("F58 +")).text


async def test_a_form_leaves_alone_a_number_that_changed_while_it_was_open(server):
    await start(server.gm, TIN_STARS)
    form = await server.ada.press("My character")
    await server.gm.slash("sheet", player=server.ada)
    await server.gm.press("Grit +")
    assert "Grit 2" in (await form.submit(name="Wren")).card.text


async def test_surprise_me_draws_from_the_games_tables_and_asks_before_replacing(server):
    await server.gm.slash("play", game="night mail")
    server.script(2, 1, 3, 1, 2, 1, 4)
    card = (await server.ada.press("Surprise me")).card
    for line in "Mercy Vane", "Post: Driver", "Nerve 2 · Wits 0 · Charm 0", "A post horn":
        assert line in card.text
    assert "Replace Mercy Vane" in (await server.ada.press("Surprise me")).refusal


async def test_a_journal_of_tables_is_drawn_from_its_card_and_named_from_ours(server):
    tables = "Tables:\n  Today:\n    - You meet {Someone}.\n  Someone:\n    - a fox\n"
    card = (await start(server.gm, f"Game: Walk\nGM: none\nSheet:\n  Hat: text\n{tables}")).card
    assert "Someone" not in card.buttons
    assert "You meet a fox." in (await server.gm.press("Today")).card.text
    assert "Played by Gwen" in (await server.gm.press("Surprise me")).card.text


async def test_a_table_of_one_of_ours_takes_up_the_servers_changed_copy(server):
    await server.gm.slash("play", game="The Night Mail")
    file = (await server.gm.slash("library show", title="The Night Mail")).whisper.file
    await add(server.gm, file.replace("Press on", "Ride on"))
    await server.gm.press("Update the game")
    await server.gm.press("Update")
    assert "Ride on" in await server.ada.suggestions("roll", "what")


async def test_a_table_keeps_its_own_copy_until_its_gm_takes_up_another(server):
    await start(server.gm, TIN_STARS)
    await (await server.ada.press("My character")).submit(name="Wren", grit=["3"])
    assert "newest" in (await server.gm.press("Update the game")).refusal
    await add(server.gm, TIN_STARS.replace("They back down.", "They run."))
    card = (await server.ada.slash("roll", what="stand tall")).card
    assert "They back down." in card.text
    assert "Only the Marshal" in (await server.ada.press("Update the game")).refusal
    await server.gm.press("Update the game")
    await server.gm.press("Update")
    assert "58% They run." in card.text

    export = await export_from(server.gm)
    await server.gm.slash("library remove", title="Tin Stars")
    await server.restart()
    assert "no game called" in (await server.gm.press("Update the game")).refusal
    _, there = await import_anew(server.gm, export)
    assert "They run." in (await there.slash("table show")).text


async def test_help_teaches_the_tables_own_copy_and_any_game_on_offer(server):
    await start(server.gm, TIN_STARS + "Credit: By Gwen\nRules: Never draw first.\n")
    page = (await server.ada.press("How to play")).whisper
    for line in "Tin Stars: How to play", "Never draw first.", "By Gwen":
        assert line in page.text
    await server.ada.choose("The rolls", page)
    assert "28% They back down." in page.text
    assert "Pass it on" in (await server.ada.slash("help", game="one more song")).text


async def test_the_menu_holds_any_number_of_games(server):
    for number in range(20):
        await add(server.gm, f"Game: Zed {number:02}")
    invitation = (await server.ada.slash("table show")).whisper
    assert "Start Fireside" in invitation.buttons
    await server.ada.choose("More games")
    assert "The Blank on the Map" in (await server.ada.choose("The Blank")).card.text


async def test_a_move_writes_none_of_the_definition(server):
    cards = "".join(f"    - Card {n} of the deck\n" for n in range(500))
    await start(server.gm, f"{TIN_STARS}Decks:\n  Big:\n{cards}")
    await server.ada.slash("roll", what="stand tall")
    for _ in range(10):
        await server.ada.press("Sun behind you")
    assert server.dump().count("Card 499 of the deck") <= 3  # the file, as read, and the table's


async def test_an_import_whose_roll_names_no_stat_is_refused_in_play_and_breaks_nothing(server):
    await start(server.gm, TIN_STARS)
    await server.ada.slash("roll", what="stand tall")
    export = json.loads(await export_from(server.gm))
    export["state"]["definition"]["rolls"][0]["dice"] = "2d6 + {Nothing}"
    reply, there = await import_anew(server.gm, json.dumps(export))
    assert "can't be rolled" in reply.text
    assert "no number called Nothing" in (await there.slash("roll", what="stand tall")).refusal
    page = (await there.slash("help")).whisper
    assert "Stand tall" in (await there.choose("The rolls", page)).text


async def test_a_games_roll_has_odds_and_can_be_hidden_in_its_own_words(server):
    ada = server.ada
    await server.gm.slash("play", game="The Night Mail")
    odds = (await ada.slash("odds", what="deliver +1")).whisper.text
    assert "Deliver · Stamps 1\n42% Signed for. You see what it was, and" in odds
    server.script(3, 3)
    secret = await ada.slash("roll", what="press on +wits past the dogs", secret=True)
    assert "it takes it out of you. (Wear +1)" in secret.refusal
    assert "Press on · past the dogs · Wits 1" in secret.refusal
    assert "it takes it out of you. (Wear +1)" in (await ada.press("Reveal")).card.text
    assert "0/4" in (await ada.slash("sheet")).whisper.text


async def test_a_file_named_after_one_of_our_games_is_offered_apart_from_it(server):
    await add(server.ada, "Game: Fireside")
    offered = await server.gm.suggestions("play", "game", "fire")
    assert offered == ["Fireside", "Fireside (house version)"]


async def test_an_update_that_would_lower_a_track_says_so_first(server):
    game = "Game: Heist\nSheet:\n  Heat: track 0 to 5, starts 3"
    await start(server.gm, game)
    await server.ada.slash("sheet")
    await server.ada.press("Heat +")
    await add(server.gm, game.replace("5, starts 3", "2"))
    assert "is lost, in Heat" in (await server.gm.press("Update the game")).text
    await server.gm.press("Update")
    assert "2/2" in (await server.ada.slash("sheet")).text
