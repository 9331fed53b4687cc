"""Fortunately in Discord: commands in, cards out."""

from bot.cards import Card
from bot.client import Tableside
from bot.cog import slash
from bot.controls import Control
from bot.forms import Text
from bot.game import GameCog
from bot.press import Person, Press
from bot.table import Table
from docs.example import rules
from rules.core import _

TELL = Control("fortunately.tell")


class FortunatelyCog(GameCog[rules.Fortunately]):
    """Fortunately."""

    state = rules.Fortunately
    title = "Fortunately"
    emoji = "🍀"
    colour = 0x3BA55D
    pitch = _("Tell a story a twist at a time. A die says whether yours is good luck or bad.")

    def card(self, table: Table[rules.Fortunately], card: int) -> Card | None:
        if not (twist := table.game.twists.get(card)):
            return None
        tell, prompt = TELL.button(_("Tell it"), style="primary"), _("say what happens next.")
        return Card(twist.luck, [f"🎲 {twist.die}"], prompt, [twist.seat], [[tell]])

    async def roll(self, press: Press, what: str, player: Person | None) -> None:
        await self.play(press, rules.roll)

    @slash()
    async def fortunately(self, press: Press) -> None:
        """Start a game of Fortunately in this channel."""
        await self.begin(press)

    @TELL.pressed
    async def ask(self, press: Press) -> None:
        await press.ask(TELL.form(_("The twist"), [Text("what", _("What happens?"))]))

    @TELL.submitted
    async def tell(self, press: Press) -> None:
        await self.play(press, rules.tell, press.card, press.text("what"))


async def setup(bot: Tableside) -> None:
    await bot.add_cog(FortunatelyCog(bot))
