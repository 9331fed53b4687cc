"""Commands' descriptions in each language. Their names stay, so that mixed groups agree."""

from functools import cache

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.language import ENGLISH, language_of, read_catalogue

TRANSLATED = {
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
}


class Descriptions(app_commands.Translator):
    """Reads every catalogue, and so is kept only for as long as the commands are being synced."""

    def __init__(self) -> None:
        self._catalogue = cache(read_catalogue)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(locale)
        if not language or language == ENGLISH or context.location not in TRANSLATED:
            return None
        return self._catalogue(language).gettext(string.message)
