"""What this machine holds: the database, room for it, its backups, and fonts."""

import os
import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.db.backups import Backups
from bot.db.errors import DatabaseError, SetupError, explain
from bot.db.opening import read_only, version_of
from bot.db.schema import MIGRATIONS
from bot.fonts import covered_scripts
from bot.host.check.finding import FAULT, NOTE, OK, Finding, Verdict
from bot.settings import Settings

MB = 10**6
LEAST_FREE = 50 * MB
STALE_BACKUP = timedelta(days=2)


def findings(settings: Settings) -> list[Finding]:
    found = []
    for subject, look in (("Database", _database), ("Free space", _space), ("Backups", _backups)):
        try:
            verdict, text = look(settings)
        except SetupError as problem:
            verdict, text = FAULT, str(problem)
        except (DatabaseError, OSError) as error:
            place = getattr(error, "filename", None) or settings.database
            fix = "Fix that, restore a backup, or check as the bot's own user."
            verdict, text = FAULT, f"Cannot use {place}: {explain(error)}. {fix}"
        found.append(Finding(verdict, subject, text))
    return [*found, _fonts()]


def _database(settings: Settings) -> tuple[Verdict, str]:
    path = settings.database.resolve()
    _require_writable(path.parent, "TABLESIDE_DATABASE")
    Backups(settings).require_database()
    if not (path.exists() and path.stat().st_size):
        return NOTE, (
            f"There is none at {path} yet, and the first start makes it. "
            "If you have games already, correct TABLESIDE_DATABASE."
        )
    with closing(read_only(path)) as connection:
        version = version_of(connection, path)
    if not os.access(path, os.W_OK):
        return FAULT, f"This user cannot write to {path}. Give it to the bot's user."
    text = f"{path} is whole ({path.stat().st_size / MB:,.1f} MB)."
    if version < len(MIGRATIONS):
        return NOTE, f"{text} The next start upgrades it, after making a backup."
    return OK, text


def _space(settings: Settings) -> tuple[Verdict, str]:
    path = settings.database.resolve()
    free = shutil.disk_usage(_nearest(path)).free
    wanted = LEAST_FREE + 2 * (path.stat().st_size if path.is_file() else 0)
    text = f"{free / MB:,.0f} MB on the database's disk."
    if free >= wanted:
        return OK, text
    verdict, risk = (FAULT, "Saving") if free < LEAST_FREE else (NOTE, "A backup or an erasure")
    return verdict, f"{text} {risk} may fail. Clear it until {wanted / MB:,.0f} MB is free."


def _backups(settings: Settings) -> tuple[Verdict, str]:
    if not settings.backups:
        return NOTE, "No daily ones are made. Set TABLESIDE_BACKUPS to the number to keep."
    backups = Backups(settings)
    _require_writable(backups.folder.resolve(), "TABLESIDE_BACKUP_FOLDER")
    if not (kept := [each.path for each in backups.checked()]):
        return NOTE, f"There is none in {backups.folder} yet. Start the bot, and read its log."
    try:
        with closing(read_only(kept[-1])) as connection:
            version_of(connection, kept[-1])
    except (SetupError, DatabaseError):
        return FAULT, f"The newest, {kept[-1]}, is unusable. Delete it, and the bot makes another."
    text = f"{len(kept)} kept. The newest, {kept[-1]}, is whole."
    if datetime.now(UTC) - datetime.fromtimestamp(kept[-1].stat().st_mtime, UTC) > STALE_BACKUP:
        return NOTE, f"{text} If the bot has run since, its log says why there is no newer one."
    return OK, text


def _fonts() -> Finding:
    scripts = covered_scripts()
    drawn = ", ".join(name for name, covered in scripts.items() if covered)
    lacking = ", ".join(name for name, covered in scripts.items() if not covered)
    text = f"They cover {drawn}. " if drawn else ""
    if not lacking:
        return Finding(OK, "Fonts", text.strip())
    fix = "Install Noto fonts (Debian: fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji)."
    return Finding(NOTE, "Fonts", f"{text}None covers {lacking}. {fix}")


def _require_writable(folder: Path, setting: str) -> None:
    nearest = _nearest(folder)
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise SetupError(
            f"This user cannot make files in {nearest}. Allow it, or change {setting}."
        )


def _nearest(path: Path) -> Path:
    """Return the path or, if it is yet to be made, the closest thing above it."""
    return next(each for each in (path, *path.parents) if each.exists())
