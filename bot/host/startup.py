"""Faults of setup that both starting the bot and `tableside check` report."""

from bot.db.errors import SetupError
from bot.settings import Settings

TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal, "  # noqa: S105
    "and put the new one in .env."
)
ENDPOINT_SET = (
    "Discord would send every command to this application's Interactions Endpoint URL. "
    "Empty it on the General Information page of the Developer Portal."
)


def token_of(settings: Settings) -> str:
    token = settings.token.get_secret_value().strip()
    if not token:
        raise SetupError(
            "DISCORD_TOKEN is not set. Put your bot's token in .env (see .env.example), "
            "or try the demo, which needs none: `make demo` or `tableside demo`."
        )
    if not (token.isascii() and token.isprintable()):
        raise SetupError("DISCORD_TOKEN has characters that no token has. Copy it again into .env.")
    return token


def require_application(stored: int, ours: int | None, settings: Settings) -> None:
    if ours not in (stored, settings.application_id):
        raise SetupError(
            f"{settings.database} belongs to application {stored}, but DISCORD_TOKEN is that of "
            f"{ours}. Correct the token. Or, to move the games to this bot, add it to their "
            f"servers and set TABLESIDE_APPLICATION_ID={ours}."
        )
