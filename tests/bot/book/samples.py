"""An invented story, for the tests of the book."""

from bot.book.manuscript import (
    Chapter,
    Character,
    DiceNote,
    Manuscript,
    Narration,
    Passage,
    Scene,
    Section,
    Subject,
)

FERRY = Scene(
    "The ferry that wouldn't cross",
    [
        Passage(
            "Ann",
            "The river has been running backwards since Tuesday, and nobody in Withy Bottom likes "
            "to mention it. The ferryman sits on his upturned boat, mending a net that has no "
            "holes in it.",
        ),
        Passage(
            "Maud Thistle",
            'I put my last pie down on the boat, very slowly, where he can smell it. "We only '
            'want to go *halfway*," I tell him. "That\'s hardly crossing at all."',
        ),
        Narration("Maud Thistle talks the ferryman round, at a price."),
        DiceNote("Rolled 4 and 5 against 8, with Baker: a partial success."),
        Passage(
            "Ann",
            "He eats the whole thing, crust first. Then he holds out his hand for the dish as "
            "well: your grandmother's, with the blue hares.\n\nYou can hear the bell from here. "
            "It is ringing **under** the water.",
        ),
        Passage("Odo", "I have already taken off my boots. I'd like it noted that nobody asked."),
    ],
)
STORY = Manuscript(
    title="The Bell Under Withy Water",
    game="Fireside",
    byline="Told by Ann, Bo and Cy",
    authors=["Bo", "Cy"],
    dates="3 to 17 March 2026",
    opening="Every spring the drowned bell rings once, and the river goes down. "
    "This year it has not stopped ringing.",
    cast=[
        Character(
            "Maud Thistle",
            "Bo",
            ["A baker with a grudge.", "**Flaw:** Never forgets a debt\n**Treasure:** A pie dish"],
        ),
        Character("Odo", "Cy", ["**Talents**\n- Holding his breath\n- Bad ideas", "-# Stress 2"]),
    ],
    chapters=[
        Chapter("The first evening", [FERRY], "3 March 2026"),
        Chapter("The second evening", [Scene("Halfway", FERRY.blocks), Scene("", FERRY.blocks)]),
    ],
    closing=[
        Section("People", [Subject("The ferryman", "Knows who cut the rope, and owns a dish.")]),
        Section("Clocks", [Subject("The water reaches the mill", clock=(4, 6))]),
    ],
    invitation="Add your own words with **/story write**.",
)
