import pytest

from tests.cogs.fireside.play import make_character


@pytest.fixture
async def table(server):
    """Gwen's Fireside game, where Ada plays Wren."""
    await server.gm.slash("fireside start")
    await make_character(server.ada)
