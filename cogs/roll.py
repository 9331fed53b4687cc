"""`/roll`: a plain roll if the text is dice notation, otherwise the roll of the table's game."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord.app_commands import Choice

from bot.cards import note
from bot.client import Tableside
from bot.cog import Cog, slash
from bot.controls import ROLL, UNKNOWN
from bot.engine.engine import NoTable
from bot.press import Person, Press
from bot.text import md, mention_user, small
from cogs.dice.blind import BlindCog
from cogs.dice.controls import AS_ACTION, AS_DICE, REVEAL
from cogs.dice.odds import OddsCog
from cogs.dice.once import Once
from cogs.dice.question import LONGEST_QUOTED, asked_about, question
from cogs.dice.saved import SavedCog
from cogs.dice.saved_store import SavedRolls
from cogs.dice.secret import read_reply
from cogs.dice.suggest import Suggestions
from cogs.roll_reply import reply_all
from rules import dice
from rules.core import Refusal, _
from rules.dice import Result, Roll, Sight

REPLY_LIMIT = 1900  # of Discord's 2,000
REVEALED = _("Revealed.")


class RollCog(Cog):
    """Dice."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._saved = SavedRolls(bot.database)
        self._suggestions = Suggestions(self._saved)
        self._once = Once()
        self.saved_rolls = SavedCog(bot, self._saved)
        self.blind = BlindCog(bot)
        self.odds = OddsCog(bot, self._saved, self._suggestions)
        bot.eraser.register(self._saved)
        bot.eraser.register(self._suggestions)

    @slash()
    async def roll(
        self,
        press: Press,
        what: str = "",
        player: Person | None = None,
        secret: bool = False,
        blind: bool = False,
        save: str = "",
    ) -> None:
        """Roll dice, such as 2d6+1; or at a table, roll for what you are trying to do.

        Args:
            what: Dice such as 2d6+1 or d20 adv, or an action such as: jump the gap
            player: GM: call for this roll from a player.
            secret: Show a plain roll only to you, until you reveal it.
            blind: Show a plain roll only to the table's GM, until they reveal it.
            save: Keep these dice under a name. Type the name to roll them again.
        """
        sight: Sight = "blind" if blind else "secret" if secret else "public"
        if what and not player and dice.may_name_a_roll(what):
            text, rolls = dice.recall(what, await self._saved.of(press.user))
        else:
            text, rolls = what, dice.parse_all(what)
        if rolls and player:
            raise Refusal(_("Plain dice are your own to roll. Leave out “player”."))
        if not (rolls or save):
            await self._not_plain(press, what, player, sight)
            return
        to_save = dice.to_save(save, text) if save else None
        sight = _sight(press, rolls, sight)
        results = dice.roll_all(rolls, self.bot.dice)
        saved = await self.saved_rolls.keep(press.user, to_save) if to_save else ""
        if sight != "blind":
            self._suggestions.remember(press.user, what.strip())
        await self._show(press, results, sight)
        if saved:
            await press.whisper(saved)

    @roll.autocomplete("what")
    async def suggest(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self._suggestions.choices(interaction.user.id, typed)

    @ROLL.pressed
    async def roll_from_card(self, press: Press) -> None:
        await self._for_the_game(press, "", None)

    async def _not_plain(
        self, press: Press, what: str, player: Person | None, sight: Sight
    ) -> None:
        """Take it as an action, unless it could be a roll that was mistyped."""
        typed = " ".join(what.split())
        doubtful = not player and len(typed) <= LONGEST_QUOTED and dice.looks_like_a_roll(typed)
        readings = dice.readings(typed) if doubtful else []
        or_action = bool(press.table) and sight == "public"
        if len(readings) == 1 and not (readings[0].guessed or or_action):
            await self._roll_text(press, readings[0].text, sight)
        elif readings or (doubtful and or_action):
            sights = [one.sight if sight == "public" else sight for one in readings]
            if not press.table:
                sights = ["secret" if one == "blind" else one for one in sights]
            await press.whisper(question(typed, readings, sights, or_action=or_action))
        elif sight == "secret":
            raise Refusal(_("Only plain dice can be secret, as in /roll what:d20 secret:True."))
        elif sight == "blind":
            raise Refusal(_("Only plain dice can be blind, as in /roll what:d20 blind:True."))
        else:
            await self._for_the_game(press, what, player)

    @AS_DICE.pressed
    async def as_dice(self, press: Press, reading: int, sight: Sight) -> None:
        with self._once.taking(press, _("You have answered that already.")) as shown:
            readings = dice.readings(asked_about(shown))
            if reading not in range(len(readings)):
                raise Refusal(UNKNOWN)
            await self._roll_text(press, readings[reading].text, sight)

    @AS_ACTION.pressed
    async def as_action(self, press: Press) -> None:
        with self._once.taking(press, _("You have answered that already.")) as shown:
            await self._for_the_game(press, asked_about(shown), None)

    async def _for_the_game(self, press: Press, what: str, player: Person | None) -> None:
        try:
            cog = await self.bot.engine.game_at(press)
        except NoTable:
            hint = _("For plain dice, type something like `/roll 2d6+1`. Or start a game here:")
            await press.whisper(await self.bot.offers.invitation(press.guild, md(hint)))
        else:
            await cog.roll(press, what, player)

    async def _roll_text(self, press: Press, text: str, sight: Sight) -> None:
        rolls = dice.parse_all(text)
        sight = _sight(press, rolls, sight)
        await self._show(press, dice.roll_all(rolls, self.bot.dice), sight)

    async def _show(self, press: Press, results: Sequence[Result], sight: Sight) -> None:
        with press.publicly():  # a hidden one too, which may be revealed as it stands
            text = reply_all(results, REPLY_LIMIT)
        if sight == "blind":
            await self.blind.put_away(press, results, text)
        elif sight == "secret":
            reveal = REVEAL.button(_("Reveal"), emoji="👁️")
            await press.whisper(note(text, buttons=[reveal]), replace=True)
        else:
            if press.table:
                with suppress(Refusal):  # dice work even at a table that is full or damaged
                    async with self.bot.engine.move(press) as move:
                        dice.record_rolls(move.game, move.turn, results)
            if not await press.responder.post_text(text):
                trouble = _("Only you see this: {cause}.", cause=press.responder.failure_cause())
                await press.whisper(note(text, small(trouble)))

    @REVEAL.pressed
    async def reveal(self, press: Press) -> None:
        # Read back from the message, so that a secret roll is never stored.
        with (
            self._once.taking(press, _("That roll has been revealed already.")) as text,
            suppress(Refusal),
        ):
            async with self.bot.engine.move(press) as move:
                with press.publicly():
                    dice.record_secrets(move.game, move.turn, read_reply(text))
        await press.whisper(note(text, small(REVEALED)), replace=True)
        with press.publicly():
            told = md(_("{who} reveals a secret roll:", who=mention_user(press.user)))
        await press.post(note(told, text))


def _sight(press: Press, rolls: Sequence[Roll], asked: Sight) -> Sight:
    """Hide the whole reply as well as any part of it asks to be."""
    sights = [asked, *[roll.sight for roll in rolls]]
    if "blind" not in sights:
        return "secret" if "secret" in sights else "public"
    if not press.table:
        raise Refusal(
            _("A blind roll needs a table with a GM. To hide a roll here, use secret:True.")
        )
    return "blind"


async def setup(bot: Tableside) -> None:
    cog = RollCog(bot)
    for command in cog.roll, cog.saved_rolls.rolls, cog.odds.odds:
        bot.allow_anywhere(command)
    for each in cog, cog.saved_rolls, cog.blind, cog.odds:
        await bot.add_cog(each)
