"""What `/help` says about Fireside."""

from bot.game import Topic
from rules.core import _

TOPICS = (
    Topic(
        _("How to play"),
        _(
            "One of you is the GM, and describes the world. The others each play a character, and "
            "only they roll.\n"
            "1. The GM types `/fireside start`, and with no story in mind presses "
            "**[[Give me a premise]]**.\n"
            "2. Press **[[My character]]** or **[[Surprise me]]**, now or later.\n"
            "3. Talk. When something could go wrong in an interesting way, type `/roll` and what "
            "you're trying.\n"
            "4. `/table end` closes the story and hands you its book.\n"
            "-# Fireside is the game at firesiderpg.com. This bot is unofficial."
        ),
    ),
    Topic(
        _("Rolling"),
        _(
            "You roll one die, and one more each for a **[[Talent]]**, an **[[Item]]**, a "
            "**[[Push]]** and someone's **[[Aid]]**. If someone presses **[[Interfere]]**, you "
            "lose one.\n"
            "The highest die counts:\n"
            "- **6**: cleanly done.\n"
            "- **4 or 5**: done, at a price.\n"
            "- **1 to 3**: not done, and trouble follows.\n\n"
            "With no dice left, you roll two and read the lower. Pushing, aiding and interfering "
            "each cost 1 stress. `/fireside roll` rolls at once, with no card.\n"
            "A roll against a monster is an attack. To flee, dodge or talk, press "
            "**[[Roll, no attack]]**, or give `/fireside roll` the option `attack:False`."
        ),
    ),
    Topic(
        _("Stress"),
        _(
            "Stress is fear, strain and close calls as much as wounds. Risky rolls deal it, and "
            "each card says how much beforehand.\n"
            "At **5** you are overstressed: something serious happens, up to death. You then play "
            "on from 0, or make a new character.\n"
            "With an item, a fitting talent or a safe rest, `/fireside recover` takes a die's "
            "worth away."
        ),
    ),
    Topic(
        _("Being the GM"),
        _(
            "- `/fireside risk` sets what new rolls are up against, so nobody waits for you.\n"
            "- `/fireside monster` adds a monster, or with 0 stress a danger such as a trap. "
            "Monsters never roll: they react to a weak attack, and act when the players dither.\n"
            "- To call for a roll, type `/roll` and what it is for, then pick a `player`. "
            "**[[GM]]** on its card has your last word.\n"
            "- On a result, raise or waive stress. A big weapon, wild magic or a well-laid trap "
            "deserves more damage.\n"
            "- Stuck for a price? **[[Ideas]]** offers three, in private.\n"
            "- Split a big task into several rolls with **[[Next step]]**."
        ),
    ),
    Topic(
        _("Advice"),
        _(
            "- Keep talents narrow. *Throwing knives* is one; *good in a fight* is too wide.\n"
            "- Before you begin, go round the table and introduce your characters in turn.\n"
            "- A monster at full stress need not die. It may run, blunder or change sides."
        ),
    ),
    Topic(
        _("Our rulings"),
        _(
            "- A roll takes one aid and one interference, never your own.\n"
            "- Costs are paid as the dice fall, so withdrawing or cancelling is free. Once someone "
            "interferes, only the GM can cancel.\n"
            "- At 4 stress you may still push or aid: the roll comes first, then the overstress.\n"
            "- Nothing carries over from an overstress, and waiving its cause cancels it.\n"
            "- Risk is average unless the GM says otherwise, and a monster's strength replaces it. "
            "The exact amounts of stress are ours.\n"
            "- Stress that has been recovered from can no longer be waived.\n"
            "- When a monster falls, rolls turn to the one that is left. Among several, the roller "
            "picks.\n"
            "- The GM may have a character too."
        ),
    ),
)
