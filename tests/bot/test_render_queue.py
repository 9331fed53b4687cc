"""Tables take turns at the one thread that draws."""

import asyncio
from dataclasses import dataclass, field

from bot.messages import render_queue


@dataclass
class Sketch:
    name: str
    drawn: list = field(compare=False)

    def draw(self):
        self.drawn.append(self.name)
        return self.name.encode()


async def test_a_flood_from_one_table_keeps_another_waiting_for_one_picture():
    drawn = []
    flood = [render_queue.draw(Sketch(str(number), drawn), table=1) for number in range(20)]
    await asyncio.gather(*flood, render_queue.draw(Sketch("other", drawn), table=2))
    assert drawn[:3] == ["0", "other", "1"]


async def test_those_who_wait_for_the_same_picture_share_one_drawing():
    drawn = []
    pictures = await asyncio.gather(*(render_queue.draw(Sketch(name, drawn), 1) for name in "aaab"))
    assert (pictures, drawn) == ([b"a", b"a", b"a", b"b"], ["a", "b"])
