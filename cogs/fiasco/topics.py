"""What `/help` says about Fiasco."""

from bot.game import Topic
from rules.core import _

TOPICS = (
    Topic(
        _("How to play"),
        _(
            "Three to five of you make up a film about a bad plan. There is no GM, and each card "
            "says whose move it is.\n"
            "1. `/fiasco start`, and everyone presses **[[Join]]**.\n"
            "2. **The Setup** ties you to your neighbours.\n"
            "3. **Act One**: two scenes each.\n"
            "4. **The Tilt** makes things worse.\n"
            "5. **Act Two**: two more scenes each.\n"
            "6. **The Aftermath** shows what became of you.\n"
            "-# Fiasco is by Jason Morningstar, from Bully Pulpit Games. This bot is unofficial, "
            "and its playsets and tables are its own. Get the book: it teaches the game far "
            "better than a card can."
        ),
    ),
    Topic(
        _("The Setup"),
        _(
            "A *playset* is a setting, in lists. From them, each pair of neighbours gets a "
            "Relationship and a Detail: a Need, a Location or an Object.\n"
            "All the dice are rolled once, and you take turns to spend them. One die buys the "
            "Category with its number, and another an Element inside it, for any pair. The last "
            "die is any number.\n"
            "In a hurry, the host presses **[[Quick setup]]**. **[[Deal a setup]]** does the same, "
            "and then each player may swap one card, in any order: best when playing by post."
        ),
    ),
    Topic(
        _("Scenes"),
        _(
            "On your turn you control the start of the scene or its outcome, never both.\n"
            "- **[[Establish]]**: you set it up, and the others vote on how it goes.\n"
            "- **[[Resolve]]**: they set it up, and you choose.\n\n"
            "While you talk, tap ⚪ (it goes well for you) or ⚫ (badly) under the card. "
            "`/fiasco die` does the same. In Act One you end the scene by giving that die away. "
            "In Act Two you keep it.\n"
            "**[[What happened?]]** keeps the scene for the book, even after it has ended. "
            "`/fiasco character` describes or renames you, or marks you dead, and `/fiasco away` "
            "lets the table play on without someone, the host included."
        ),
    ),
    Topic(
        _("The Tilt and the Aftermath"),
        _(
            "After each act, press **[[Roll]]** for the dice you hold. "
            "Total each colour and take the lower from "
            "the higher: white 9 against black 4 is *5 white*.\n"
            "At the Tilt, the best score in each colour chooses the new trouble.\n"
            "In the Aftermath, your score is your fate: the higher the kinder. Black happens to "
            "your body, and white to your heart, mind or name. Then you each tell a line about it "
            "for every die you hold."
        ),
    ),
    Topic(
        _("Advice"),
        _(
            "- Collect one colour. Mixed dice cancel, so a gift can ruin someone.\n"
            "- Open a scene with a question, and cut as soon as something is decided.\n"
            "- Set no stakes beforehand. Whoever has the spotlight has the last word on what "
            "going well or badly means.\n"
            "- When someone resolves, give them a choice with no good answer.\n"
            "- Use Act One to foreshadow: plant the trouble that Act Two will set off.\n"
            "- The Needs are not the whole story. Follow the other ties, places and objects too.\n"
            "- Save the deaths for Act Two. The dead get flashbacks, and can voice the extras.\n"
            "- Use the break to check that everyone is having fun."
        ),
    ),
    Topic(
        _("Our rulings"),
        _(
            "- Who goes first is picked in the lobby; otherwise it is the host.\n"
            "- A quick or dealt Setup repeats no card, and a swap is random.\n"
            "- A majority of the others decides an established scene. Your latest reaction is your "
            "vote. With half the votes in, **[[Call it]]** takes the leading colour. The spotlight "
            "player breaks a tie.\n"
            "- The wild last die counts as its own colour in the Aftermath.\n"
            "- A fate, once told, stands. One of them kills.\n"
            "- At the Tilt, ties reroll, or draw lots if they hold no dice. A colour that nobody "
            "scored goes to whoever came closest. White picks first, no die is wild, and an "
            "Element repeats only if it must."
        ),
    ),
)
