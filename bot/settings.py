"""Settings, from the environment or from `.env` in the working folder."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

USUAL_BACKUPS = 7


def _expanded(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError("there is no such home folder; write ~/ for your own") from None


def _link(text: str) -> str:
    return str(HttpUrl(text.strip()))


class Settings(BaseSettings):
    """Each is named in capitals after `TABLESIDE_`, except for `DISCORD_TOKEN`."""

    model_config = SettingsConfigDict(
        env_prefix="TABLESIDE_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Annotated[Path, AfterValidator(_expanded)] = (
        user_data_path("tableside", appauthor=False) / "tableside.db"
    )
    backups: int = Field(default=USUAL_BACKUPS, ge=0, le=36500)
    """How many daily backups to keep; 0 makes none."""
    backup_folder: Annotated[Path, AfterValidator(_expanded)] | None = None
    application_id: int | None = None
    """Lets this application take over a database that belongs to another."""
    contact: Annotated[str, Field(max_length=300)] | None = None
    """How players reach the host, if not through the application's owner."""
    privacy_url: Annotated[str, Field(max_length=512), AfterValidator(_link)] | None = None
    purge_days: int = Field(default=30, ge=0, le=36500)
    """Days from losing a server or a channel until its data is erased; 0 keeps it."""
    user_install: bool = False
    shards: int | None = Field(default=None, ge=1)
    log_level: Annotated[
        Literal["INFO", "WARNING", "ERROR"], BeforeValidator(lambda level: level.strip().upper())
    ] = "INFO"
