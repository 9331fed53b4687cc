"""What `/help` says about Fiction First."""

from bot.game import Topic
from rules.core import _

TOPICS = (
    Topic(
        _("How to play"),
        _(
            "One of you is the GM, and describes the world. The others each play a character, "
            "whose sheet has no numbers: you win by arguing from what is true in the story.\n"
            "1. The GM types `/fiction start`.\n"
            "2. Press **[[My character]]**, now or later.\n"
            "3. Talk. When something opposes you, type `/roll` and what you want to happen.\n"
            "4. The GM closes each evening with `/fiction end-session`, and you gain experience.\n"
            "-# Fiction First is from the Eventum Roleplay wiki. This bot is unofficial."
        ),
    ),
    Topic(
        _("Contests"),
        _(
            "You fill in **[[Advantages]]**, the GM fills in **[[Opposition]]**, and you both "
            "press **[[Roll]]**. Each side has one die and +1 an advantage, and the higher total "
            "gets what it wanted. A tie is rerolled, without advantages.\n"
            "- Allies press **[[Join]]** to add their own advantages, and share the outcome.\n"
            "- No opposition, no roll. And go a step at a time: a heist is several contests."
        ),
    ),
    Topic(
        _("Advantages"),
        _(
            "An advantage is a reason that you should win: *I am quieter, because I am barefoot.* "
            "So is a fact on your sheet that helps, even in a way you never wrote down. Tick up "
            "to three, and say why any more help.\n"
            "- Each argument counts once, though the same evidence may support several.\n"
            "- Use your own strengths. Only the environment gets to use its opponent's weaknesses."
            "\n- If losing would kill you, survival instinct adds 1."
        ),
    ),
    Topic(
        _("Characters"),
        _(
            "`/fiction character` asks for a name, belongings and eight facts. Write a fact with "
            "the good it does you: *Raised on a barge, so I keep my footing.* You can paste a "
            "whole sheet instead: what fits no label is kept too.\n"
            "- Aim to be about as powerful as the others. Your one treasure is the Noteworthy "
            "Item.\n"
            "- `/fiction note` adds or removes a wound, a spell or an item.\n"
            "- After each evening, **[[Record experience]]** adds one more fact.\n"
            "- `/sheet` shows it all. **[[Pin facts]]** there keeps old ones on offer in contests."
        ),
    ),
    Topic(
        _("Last Breath"),
        _(
            "When a character would die, `/fiction last-breath` gives them one die against "
            "the GM's. Unfinished business adds 1, if the GM agrees that it is real.\n"
            "- **Higher**: luck saves them.\n"
            "- **Equal**: they live, at a heavy price.\n"
            "- **Lower**: they die.\n\n"
            "The GM's die stays secret until **[[Reveal]]**, or the end of the evening."
        ),
    ),
    Topic(
        _("Being the GM"),
        _(
            "- **[[Approve]]** each new character, or request changes. `/fiction template` changes "
            "what sheets ask for.\n"
            "- To call for a contest, type `/roll` and what it is for, then pick a `player`.\n"
            "- **[[Opposition]]** can be a creature, the environment, or another player, who then "
            "argues and rolls for themselves. It offers past opponents and their advantages, and "
            "a character's weakness for the environment.\n"
            "- **[[GM: strike]]** removes an advantage that the table would have to debate.\n"
            "- **[[GM: roll for them]]** moves on when a player has gone quiet.\n"
            "- In a Last Breath, **[[Peek]]** tells you the fate, so that you can build up to it."
        ),
    ),
    Topic(
        _("Advice"),
        _(
            "- Ask for little. The broader your goal, the more advantages the opposition finds.\n"
            "- Too many advantages mean that the roll is too big. Split it into smaller contests."
        ),
    ),
    Topic(
        _("Our rulings"),
        _(
            "- An argument counts once, and a struck one can't return in that contest.\n"
            "- A side has at most ten advantages, counting its allies' and struck ones.\n"
            "- A ticked fact stops counting if it leaves the sheet.\n"
            "- When a player changes their side, the other must press **[[Roll]]** again. The GM's "
            "changes ask that of nobody.\n"
            "- You can play before approval, and later edits are only announced.\n"
            "- Magic and damage have no rules: use notes.\n"
            "- An experience can wait until the next evening ends.\n"
            "- Nobody rolls during their own Last Breath, and neither its roll nor its reveal can "
            "be undone. The dead keep their sheets."
        ),
    ),
)
