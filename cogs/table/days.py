"""A coming day as people type it, in English or their own language."""

import re
from datetime import date, timedelta

from bot.story.book import MONTHS
from bot.text import plain, slug
from rules.core import Refusal, _, listed, pgettext

DAYS_AHEAD = 184
"""Half a year, so that a day just past is not taken for next year's."""
BACK = _("I'm back")
WEEKDAYS = (
    _("Monday"),
    _("Tuesday"),
    _("Wednesday"),
    _("Thursday"),
    _("Friday"),
    _("Saturday"),
    _("Sunday"),
)
UNITS = {pgettext("after a number", "days"): 1, pgettext("after a number", "weeks"): 7}
DAYS_FROM_NOW = {BACK: 0, _("today"): 0, _("tomorrow"): 1}


def soon(today: date) -> list[date]:
    return [today + timedelta(days) for days in range(DAYS_AHEAD)]


def read_day(typed: str, today: date) -> date:
    days = days_meant(typed, today)
    if len(days) > 1:
        either = listed([in_words(day) for day in days])
        raise Refusal(_("That fits {days}. Write the month as a word.", days=either))
    if not days:
        raise Refusal(_("Give a day in the next six months, such as 15 March, Friday or 2 weeks."))
    return days[0]


def days_meant(typed: str, today: date) -> list[date]:
    """Return each day that the text could mean. A name may be cut short, to three letters."""
    numbers = [int(number) for number in re.findall(r"\d{1,9}", typed)]
    words, coming = _words(typed), soon(today)

    def says(name: str) -> bool:
        spellings = [*_words(name), *_words(plain(name))]
        return any(each.startswith(word) for each in spellings for word in words)

    for name, days in DAYS_FROM_NOW.items():
        if words and words in (_words(name), _words(plain(name))):
            return [coming[days]]
    if not numbers:
        return [day for day in coming[1:8] if says(WEEKDAYS[day.weekday()])]
    if months := [number for number, name in enumerate(MONTHS, 1) if says(name)]:
        return [d for d in coming if d.month in months and numbers in ([d.day], [d.day, d.year])]
    if units := [days for name, days in UNITS.items() if says(name)]:
        return coming[numbers[0] * units[0] :][:1] if len(numbers) == 1 else []
    return [day for day in coming if numbers in _in_figures(day)]


def _words(text: str) -> list[str]:
    return re.findall("[a-z]{3,}", slug(text))


def _in_figures(day: date) -> list[list[int]]:
    orders = [day.day, day.month], [day.month, day.day]
    years: list[list[int]] = [[], [day.year], [day.year % 100]]
    return [[day.year, day.month, day.day], *(order + year for order in orders for year in years)]


def in_words(day: date) -> str:
    weekday, month = WEEKDAYS[day.weekday()], MONTHS[day.month - 1]
    return _("{weekday} {day} {month}", weekday=weekday, day=day.day, month=month)
