from tests.cogs.fiction_first.play import phases

STORY = """\
### Evening 2

**Bram** faces **Mira**, who wins: “I keep the ledger hidden”

- For **Bram**: “I am stronger”
- For **Mira**: “Adulthood: A smuggler, so I know every back door”
- Rolled 2 + 1 against 5 + 1.
- Had **Bram** won: “I take the ledger from Mira”

**Mira** faces the black water, which wins: “She drowns”

- For **Mira**: “Life Changing Event: Survived the flood, so I keep calm” and “Survival instinct”
- For the black water: “Her foot is cut”
- Rolled 1 + 2 against 6 + 1.
- Had **Mira** won: “I swim the flooded mine”

**Mira** draws a Last Breath, and their fate hangs.

- Unfinished business, granted: “Odile is still in the cells”

The fate is told: **Mira** is dead.

- Rolled 2 + 1 against the GM's 5.

The GM ended evening 2.

**Bram** takes this from the evening: “I will never again let a friend go first”

### Evening 3

**Odile** joins the story.
"""


async def test_three_evenings_with_a_restart_in_every_phase_end_in_a_story(server):
    async for _ in phases(server):
        await server.restart()
    shown = await server.cy.slash("table show")
    assert "Odile (Ada)\nBram (Bo)\n-# 3 evenings played." in shown.text
    assert "Evening 3 is over" in shown.card.text
    await server.gm.slash("table end")
    recap = (await server.gm.press("End the game")).card.file
    assert "- **Mira** (Ada): Died on evening 2." in recap
    assert STORY in recap
