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
from bot.language import language_of, speaking
from bot.menu import anyone, in_menu
from bot.messages import send
from bot.messages.requests import REQUEST_ERRORS
from bot.press import Person, Press, Where
from bot.text import md, mention_user, plain, small
from cogs.dice.blind import BlindCog
from cogs.dice.controls import AS_ACTION, AS_DICE, REVEAL
from cogs.dice.game_rolls import JUST_ROLL, GameWithDice, game_that_takes_dice, is_just_roll
from cogs.dice.odds import OddsCog
from cogs.dice.question import LONGEST_QUOTED, Meaning, asked_about, hidden_action, question
from cogs.dice.reply import reply_all
from cogs.dice.saved import SavedCog
from cogs.dice.saved_store import SavedRolls
from cogs.dice.secret import REVEALED, read_reply
from cogs.dice.single_use import SingleUse
from cogs.dice.suggest import Suggestions
from rules import dice
from rules.core import Game, Refusal, _, fold
from rules.dice import Called, Result, Sight

REPLY_LIMIT = 1900  # of Discord's 2,000


class RollCog(Cog):
    """Dice."""

    def __init__(self, bot: Tableside) -> None:
        super().__init__(bot)
        self._saved = SavedRolls(bot.database)
        self._suggestions = Suggestions(self._saved)
        self._single_use = SingleUse()
        self.saved_rolls = SavedCog(bot, self._saved)
        self.blind = BlindCog(bot)
        self.odds = OddsCog(bot, self._saved, self._suggestions)
        bot.eraser.register(self._saved)
        bot.eraser.register(self._suggestions)

    @in_menu("play", _("Roll the dice"), anyone, rank=-1)
    @slash()
    async def roll(
        self,
        press: Press,
        what: str,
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
        asked: Sight = "blind" if blind else "secret" if secret else "public"
        typed = " ".join(what.split())
        own = await game_that_takes_dice(self.bot, press)
        meaning = await self._meaning(press, typed, own, by_name=not player)
        if save and own and meaning and not meaning.rolls:
            if meaning.sights(asked, has_gm=True) != ["public"]:
                raise Refusal(_("A roll that is saved for the table can't be hidden."))
            await own.cog.save_roll(press, save, meaning.text)
            return
        new = dice.to_save(save, meaning.text if meaning else typed, asked) if save else None
        if not meaning:
            await self._not_plain(press, typed, player, asked, own)
            return
        if new:
            await self.saved_rolls.replaced_by(press.user, new)
        sights = meaning.sights(asked, has_gm=bool(press.table))
        if len(sights) > 1 and not player:
            at_table = bool(press.table)
            await press.whisper(
                question(typed, [meaning], asked, at_table=at_table, or_action=False)
            )
        else:
            await self._make(press, meaning, sights[-1], own, player)
            if sights[-1] != "blind":
                self._suggestions.remember(press.user, dice.with_sight(typed, asked))
        if new:
            await press.whisper(await self.saved_rolls.keep(press.user, new))

    @roll.autocomplete("what")
    async def suggest(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        of_game: list[str] = []
        if table := await self.bot.engine.read_channel(Where.asked(interaction)):
            with speaking(language_of(interaction.locale) or table.language):
                of_game = table.game.roll_names() or ([] if typed.strip() else [plain(JUST_ROLL)])
        return await self._suggestions.choices(interaction.user.id, typed, of_game)

    @ROLL.pressed
    async def roll_from_card(self, press: Press) -> None:
        await self._for_the_game(press, "", None)

    async def _meaning(
        self, press: Press, typed: str, own: GameWithDice | None, *, by_name: bool = True
    ) -> Meaning | None:
        """Read text that is surely a roll: one of the game's, a saved one, or dice."""
        if own and (meaning := _of_game(own.game, typed)):
            return meaning
        if by_name and dice.may_name_a_roll(typed):
            called = dice.recall(typed, await self._saved.of(press.user))
        else:
            called = Called(typed, dice.parse_all(typed))
        return Meaning.of(called) if called.rolls else None

    async def _not_plain(
        self,
        press: Press,
        typed: str,
        player: Person | None,
        asked: Sight,
        own: GameWithDice | None,
    ) -> None:
        """Take it as an action, unless it could be a roll that was mistyped or is to be hidden."""
        quotable = not player and len(typed) <= LONGEST_QUOTED
        may_be_dice = quotable and dice.looks_like_a_roll(typed)
        guesses = dice.guesses(typed) if may_be_dice else []
        meanings, at_table = _meanings(guesses), bool(press.table)
        or_action = at_table and asked == "public"
        sights = [sight for one in meanings for sight in one.sights(asked, has_gm=at_table)]
        if len(sights) == 1 and not (guesses[0].corrected or or_action):
            await self._make(press, meanings[0], sights[0], own)
        elif guesses or (may_be_dice and or_action):
            await press.whisper(
                question(typed, meanings, asked, at_table=at_table, or_action=or_action)
            )
        elif asked != "public":
            raise Refusal(_("Only plain dice can be hidden, as in /roll d20 secret."))
        elif quotable and at_table and dice.hiding(typed).sight != "public":
            await press.whisper(hidden_action(typed))
        else:
            await self._for_the_game(press, "" if is_just_roll(typed) else typed, player)

    @AS_DICE.pressed
    async def as_dice(self, press: Press, number: int, sight: Sight) -> None:
        with self._single_use.taking(press, _("You have answered that already.")) as shown:
            typed, own = asked_about(shown), await game_that_takes_dice(self.bot, press)
            sure = await self._meaning(press, typed, own)
            meanings = [sure] if sure else _meanings(dice.guesses(typed))
            if number not in range(len(meanings)):
                raise Refusal(UNKNOWN)
            meaning = meanings[number]
            sight = dice.most_hidden(sight, meaning.sight)
            if sight == "blind" and not press.table:
                sight = "secret"  # as the button said
            await self._make(press, meaning, sight, own)

    @AS_ACTION.pressed
    async def as_action(self, press: Press) -> None:
        with self._single_use.taking(press, _("You have answered that already.")) as shown:
            await self._for_the_game(press, asked_about(shown), None)

    async def _for_the_game(self, press: Press, what: str, player: Person | None) -> None:
        try:
            cog = await self.bot.engine.game_at(press)
        except NoTable:
            hint = _("For plain dice, type something like `/roll 2d6+1`. Or start a game here:")
            await press.whisper(await self.bot.offers.invitation(press.guild, md(hint)))
        else:
            await cog.roll(press, what, player)

    async def _make(
        self,
        press: Press,
        meaning: Meaning,
        sight: Sight,
        own: GameWithDice | None,
        player: Person | None = None,
    ) -> None:
        if own and sight == "public":
            await self._for_the_game(press, _with_label(meaning), player)
            return
        if player:
            raise Refusal(_("Plain dice are your own to roll. Leave out “player”."))
        if sight == "blind" and not press.table:
            raise Refusal(
                _("A blind roll needs a table with a GM. To hide a roll here, use secret:True.")
            )
        rolls: Sequence[dice.Roll] = meaning.rolls
        if own and not rolls:
            rolls = await own.cog.plain_rolls(press, meaning.text)
        if not rolls:
            raise Refusal(_("Only plain dice can be hidden, as in /roll d20 secret."))
        await self._show(press, dice.roll_all(rolls, self.bot.dice), sight)

    async def _show(self, press: Press, results: Sequence[Result], sight: Sight) -> None:
        with press.publicly():  # a hidden one too, which may be revealed as it stands
            text = reply_all(results, REPLY_LIMIT)
        if sight == "blind":
            await self.blind.store_blind(press, results, text)
        elif sight == "secret":
            reveal = REVEAL.button(_("Reveal"), emoji="👁️")
            await press.whisper(note(text, buttons=[reveal]), replace=True)
        else:
            if press.table:
                with suppress(Refusal):  # dice work even at a table that is full, damaged or closed
                    async with self.bot.engine.move(press) as move:
                        dice.record_rolls(move.game, move.turn, results)
            try:
                await send.post_text(press.responder, text)
            except REQUEST_ERRORS as error:
                trouble = _("Only you see this: {cause}.", cause=press.explain(error))
                await press.whisper(note(text, small(trouble)))

    @REVEAL.pressed
    async def reveal(self, press: Press) -> None:
        # Read back from the message, so that a secret roll is never stored.
        with (
            self._single_use.taking(press, _("That roll has been revealed already.")) as text,
            suppress(Refusal),
        ):
            async with self.bot.engine.move(press) as move:
                with press.publicly():
                    dice.record_secrets(move.game, move.turn, read_reply(text))
        await press.whisper(note(text, small(REVEALED)), replace=True)
        with press.publicly():
            told = md(_("{who} reveals a secret roll:", who=mention_user(press.user)))
        await press.post(note(told, text))


def _of_game(game: Game, typed: str) -> Meaning | None:
    """Find a roll that the game knows, whichever words about hiding it stand around its name."""
    if fold(typed) in map(fold, game.roll_names()):
        return Meaning(typed, (), "public", "public")
    if len(typed) <= LONGEST_QUOTED:
        for text, sight, perhaps in dice.hiding(typed), dice.assume_hidden(typed):
            if game.knows_roll(text):
                return Meaning(text, (), sight, perhaps)
    return None


def _meanings(guesses: Sequence[dice.Guess]) -> list[Meaning]:
    return [Meaning.of(Called(one.text, dice.parse_all(one.text)), one.sight) for one in guesses]


def _with_label(meaning: Meaning) -> str:
    """Write a saved roll's name after its dice, for a game that is given only the text."""
    match meaning.rolls:
        case [roll] if roll.label and not dice.parse_all(meaning.text)[0].label:
            return f"{meaning.text} # {roll.label}"
    return meaning.text


async def setup(bot: Tableside) -> None:
    cog = RollCog(bot)
    for command in cog.roll, cog.saved_rolls.rolls, cog.odds.odds:
        bot.allow_anywhere(command)
    for each in cog, cog.saved_rolls, cog.blind, cog.odds:
        await bot.add_cog(each)
