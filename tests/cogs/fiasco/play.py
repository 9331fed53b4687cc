"""Steps through a game of Fiasco, taken as players take them: by reading the newest card."""

from bot.messages.custom_id import Address

WHITE, BLACK = "⚪", "⚫"
NAMES = "Dot Pruitt", "Walt Jr.", "Mona Kowalski", "Duke", "Inspector Finch"


def everyone(server):
    return [server.gm, server.ada, server.bo, server.cy, server.dee]


def card(person):
    """Return the card in play: the newest public message with a control of Fiasco's."""
    for message in person.sees():
        verbs = [control["custom_id"] for control in (*message.buttons.values(), *message.menus)]
        if not message.stored.is_ephemeral and any(verb.startswith("fiasco.") for verb in verbs):
            return message
    raise AssertionError(f"no card is in play in {person.sees()[:3]}")


def awaited(players):
    """Return those whom the card in play asks to move."""
    return [player for player in players if f"<@{player.id}>" in card(players[0]).markdown]


def last_awaited(players):
    """Return whom the card names last: in a scene, the one who ends it."""
    markdown = card(players[0]).markdown
    return max(awaited(players), key=lambda player: markdown.index(f"<@{player.id}>"))


async def add_a_line(player):
    """Open the form behind the button that scenes had in the first release."""
    shown = card(player)
    address = Address.parse(shown.buttons["See table"]["custom_id"])._replace(verb="fiasco.line")
    return await player.press_late({"custom_id": str(address)}, shown)


async def gather(server, count=3, channel=None, **options):
    players = [person.at(channel or server.channel) for person in everyone(server)[:count]]
    await players[0].slash("fiasco start", **options)
    for player in players[1:]:
        await player.press("Join")
    return players


async def choose_first_option(player):
    shown = card(player)
    return await player.pick(shown, shown.menus[0], shown.menus[0]["options"][0])


async def pick(players):
    """Spend one die, in the Setup or on the Tilt."""
    picker = awaited(players)[0]
    if "where" in card(picker).menus[0]["custom_id"]:
        await choose_first_option(picker)
    return await choose_first_option(picker)


async def name_everyone(players):
    for player, name in zip(players, NAMES, strict=False):
        await (await player.press("My character")).submit(name=name)


async def claim(players, emoji):
    """React, as each player whom the card waits for, until the die is taken."""
    shown = card(players[0])
    while "It goes" not in shown.text:
        waited_for = last_awaited(players) if "In mid-scene" in shown.text else awaited(players)[0]
        assert (await waited_for.react(shown, emoji)).saved


async def end_scene(players):
    """Keep the die, or give it to the next player round the table."""
    star = last_awaited(players)
    gifts = [label for label in card(star).buttons if label.startswith("Give to")]
    return await star.press(gifts[players.index(star) % len(gifts)] if gifts else "End scene")


async def scene(players, stance="Resolve", emoji=WHITE):
    await awaited(players)[0].press(stance)
    await claim(players, emoji)
    return await end_scene(players)


async def act(players):
    """Play out the act, taking turns at the stances and the colours."""
    number = 0
    while "Establish" in card(players[0]).buttons:
        await scene(players, ("Resolve", "Establish")[number % 2], (WHITE, BLACK)[number // 2 % 2])
        number += 1


async def roll_all(players):
    while "Roll" in card(players[0]).buttons:
        await awaited(players)[0].press("Roll")


async def act_one(server, count=3, channel=None):
    players = await gather(server, count, channel)
    for label in "Begin", "Quick setup", "Start Act One":
        await players[0].press(label)
    return players


async def established(server, count=3, channel=None):
    """Return the players and the card of the host's first scene, open for votes."""
    players = await act_one(server, count, channel)
    return players, (await players[0].press("Establish")).card


async def tied_while_away(server):
    """Return the players and the card of a scene whose votes are level, with its player away."""
    [gwen, ada, bo], shown = await established(server)
    await ada.react(shown, WHITE)
    await bo.react(shown, BLACK)
    await ada.slash("fiasco away", player=gwen)
    return [gwen, ada, bo], shown


async def resolving(server):
    players = await act_one(server)
    return players, (await players[0].press("Resolve")).card


async def phases(server, count=3):
    """Play a game up to Finish, with `server.gm` as host, pausing to name each phase."""
    players = await gather(server, count)
    host, second = players[:2]
    yield "lobby"
    await host.press("Begin")
    await pick(players)
    yield "setup"
    while card(host).menus:
        await pick(players)
    yield "naming"
    await name_everyone(players)
    await host.press("Start Act One")
    yield "act-one"
    await host.press("Establish")
    await (await add_a_line(second)).submit(line="The snow is mashed potato.")
    await second.react(card(second), BLACK)
    yield "vote"
    await claim(players, BLACK)
    yield "give"
    await end_scene(players)
    await act(players)
    await awaited(players)[0].slash("roll", what="Just roll")
    yield "tilt-roll"
    await roll_all(players)
    await pick(players)
    yield "tilt"
    for _ in range(3):
        await pick(players)
    yield "break"
    await second.press("Continue")
    yield "act-two"
    await act(players)
    await host.press("Roll")
    yield "aftermath"
    await roll_all(players)
    await (await second.press("My lines")).submit(lines="Selling the one ski.\nBuying it back.")
    yield "montage"


async def reach(server, phase, count=3):
    async for name in phases(server, count):
        if name == phase:
            return everyone(server)[:count]
    raise AssertionError(f"no phase is called {phase}")


async def play_out(players):
    """Finish the game from anywhere, doing only what each card asks, and return the last card."""
    for _ in range(300):
        shown = card(players[0])
        mover = last_awaited(players) if awaited(players) else players[0]
        labels = list(shown.buttons)
        obvious = "Begin", "Start Act One", "Resolve", "End scene", "Continue"
        if "Finish" in labels:
            posted = (await mover.press("Finish", shown)).public
            return [message for message in posted if message.text][-1]  # before any more volumes
        if "Skip setup" in labels or "Tilt pick" in shown.text:
            await pick(players)
        elif ready := [
            x for x in labels if x in obvious or x.startswith(("Give", "Goes", "Roll "))
        ]:
            await mover.press(ready[0], shown)
        elif "Roll" in labels:
            await mover.press("Roll", shown)
        else:
            await mover.slash("fiasco die", colour="white")
    raise AssertionError(f"the game is stuck at {shown}")


async def table(server):
    return await server.bot.engine.read_channel(server.channel.id)


async def recap(person):
    return (await person.slash("table recap")).card.file
