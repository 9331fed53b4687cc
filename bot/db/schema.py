"""The database's schema, as numbered SQL files. Never edit a released one: add the next."""

from importlib.resources import files

APPLICATION_ID = 0x5441424C  # "TABL"

_SCRIPTS = {int(f.name.removesuffix(".sql")): f for f in (files("bot.db") / "migrations").iterdir()}
MIGRATIONS = [_SCRIPTS[number].read_text("utf-8") for number in sorted(_SCRIPTS)]
