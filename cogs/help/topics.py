"""The topics that are about the bot as a whole. Each game has its own."""

from bot.cards import Topic
from rules.core import _

TOPICS = (
    Topic(
        _("Getting started"),
        _(
            "I run story games: I keep the sheets, say whose move it is, and make a book of your "
            "story. Pick a game here or with `/play`, or roll plain dice anywhere with "
            "`/roll 2d6+1`."
        ),
    ),
    Topic(
        _("Play another game, or my own"),
        _(
            "- `/play` starts any game. For one that is not listed, pick Open table: you bring "
            "the rules, and I keep the sheets, the dice and the story.\n"
            "- A game of your own is a short text file. `/library show` hands out one of ours to "
            "change, and `/library add` takes yours.\n"
            "- `/library list` has this server's files, and `/library remove` takes one away."
        ),
    ),
    Topic(
        _("Roll plain dice, for any game"),
        _(
            "Type `/roll` and then:\n"
            "- `2d6+1`, `d%`, `4dF`, `d66`: dice and arithmetic\n"
            "- `d20+5 adv`, `4d6kh3`: advantage; keep the highest three\n"
            "- `3d6!`, `2d6ro1`: explode; reroll ones once\n"
            "- `6d10t8`: count the dice of 8 or more\n"
            "- `d20+5>=15`: test the total\n"
            "- `d6+2 vs 2d10`, `d6+2 vs each 2d10`: one side against another\n"
            "- `10d6s`: sort and tally\n"
            "- `6#4d6kh3`: roll it six times\n"
            "- `d20+7 hit; 2d6+3 fire`: several rolls, each with a label\n"
            "- `2d6+1 outcomes`, `3d6kh1 outcomes`: say in words how it went\n"
            "- `2d6 10+ yes, 7-9 maybe, else no`: the same, in your own words"
        ),
    ),
    Topic(
        _("See the odds, or save or hide a roll"),
        _(
            "- `/odds` charts the chances of any roll, as in `/odds d20+5>=15`.\n"
            "- Give `/roll` a name under `save`, and from then on type just that name, in any "
            "server. `/rolls` lists, changes and removes yours.\n"
            "- End with `secret`, and only you see the roll until you press **[[Reveal]]**.\n"
            "- End with `blind`, and only the table's GM sees it, and can reveal it."
        ),
    ),
    Topic(
        _("Keep our story, and get a book"),
        _(
            "The book has only the words that you ask me to keep.\n"
            "- Press **[[What happened?]]** on a result or a scene.\n"
            "- Long-press any message, then **Apps** and **Add to story**.\n"
            "- With `/story keep`, the GM keeps all of this chat's posts at once.\n"
            "- `/story write` adds a passage or a picture, and `/story scene` starts a scene.\n"
            "- `/story edit` leaves out, rewords, moves and titles.\n\n"
            "To read it back:\n"
            "- `/story previously` says where you left off.\n"
            "- `/story book` makes a PDF or an EPUB, and `/table recap` a text file."
        ),
    ),
    Topic(
        _("Play by post"),
        _(
            "- `/table turn` makes the table wait for someone's post.\n"
            "- `/table pace` has me remind whoever is awaited, and **[[Nudge]]** pings them now.\n"
            "- `/table away` holds your reminders until you are back.\n"
            "- `/table waiting` lists what waits for you anywhere in this server."
        ),
    ),
    Topic(
        _("Play in threads, or in other channels"),
        _(
            "- A public thread plays at its channel's table, so each scene can have its own.\n"
            "- `/table link` joins another channel, a private thread or a forum to a table, and "
            "`/table unlink` parts them.\n"
            "- `/table show` links to the cards that wait elsewhere."
        ),
    ),
    Topic(
        _("Remember a villain, or keep a secret"),
        _(
            "`/notebook` keeps the table's people, places and open questions, and clocks that "
            "count towards trouble. Anyone can read it and add to it.\n"
            "- Type a name under `add` to find an entry or make one.\n"
            "- With `secret`, only the GM sees it until they press **[[Reveal]]**. Fiasco has no "
            "secrets.\n"
            "- In Fiction First, **[[Opposition]]** offers its people as opponents."
        ),
    ),
    Topic(
        _("Get an idea, or draw a card"),
        _(
            "- `/draw` rolls on a random table, deals from a deck, or answers a yes-or-no "
            "question, as in `/draw Is the door locked?`. `/library add` takes your own tables.\n"
            "- In Fireside, the table's card has **[[Give me a premise]]** and "
            "**[[Surprise me]]**, and a roll that goes wrong has **[[Ideas]]**.\n"
            "- In Fiasco, **[[Deal a setup]]** ties everyone together."
        ),
    ),
    Topic(
        _("Find my place, or fix a mistake"),
        _(
            "- `/table show` brings the table's card and the waiting cards to the bottom of the "
            "chat. Its **[[Menu]]** has all that you can do there.\n"
            "- `/sheet` shows a character.\n"
            "- `/table undo` takes back the last move: any if you are the GM, or else your own if "
            "no dice fell.\n"
            "- `/story edit` changes or removes your words in the story."
        ),
    ),
    Topic(
        _("Replace a player, or move or end a game"),
        _(
            "- `/table seat` hands a character to someone else, and `/table gm` the whole table.\n"
            "- `/fiasco away` lets a Fiasco go on without someone.\n"
            "- `/table export` and `/table import` move a game to another channel or server.\n"
            "- `/table end` closes the game and posts its book. `/table delete` erases it.\n"
            "- `/table past` finds an earlier game, for its book or to resume it."
        ),
    ),
    Topic(
        _("Keep order at my table"),
        _(
            "For the GM, or a moderator:\n"
            "- `/table close` keeps the table to its players. `/table admit` lets someone in, and "
            "`/table open` everyone.\n"
            "- `/table remove` takes someone out, with all that they added.\n"
            "- `/lines` lets you remove a line or a veil, in public.\n"
            "- `/table waiting` shows a moderator all of this server's tables."
        ),
    ),
    Topic(
        _("Play in another language"),
        _(
            "`/language` picks English, Deutsch, Español, Français or Português. The GM sets it "
            "for a table. Outside one, a moderator sets it for the server.\n"
            "What only you can see follows your own Discord's language. Commands keep their "
            "English names."
        ),
    ),
    Topic(
        _("Feel safe, or be forgotten"),
        _(
            "- `/xcard` asks the channel to pause or move on. Nobody can see who asked.\n"
            "- `/lines` lists what stays out of the story or off screen, and adds to it without "
            "your name.\n"
            "- `/privacy` shows what is stored about you, and can erase it."
        ),
    ),
)
"""After the first, each is titled with the wish that it answers."""
