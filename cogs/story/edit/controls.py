"""The panel's controls. It keeps nothing between presses: each control says where it leads."""

from typing import Literal, NamedTuple, Self

from bot.controls import Control, Dropdown

LONGEST_SEARCH = 24
"""It has to fit in a control's id."""

Setting = Literal["dice_notes", "name_the_gm", "speaker_colours"]


class View(NamedTuple):
    """Which entries are listed, and why."""

    moving: int = 0
    """The entry that a place is being picked for, if any."""
    only: str = "all"
    """Or "mine", or "out" for those that are left out."""
    words: str = ""

    def __str__(self) -> str:
        return f"{self.moving or ''}.{self.only[0]}.{self.words}"

    @classmethod
    def parse(cls, text: str) -> Self:
        moving, only, words, *_rest = *text.split(".", 2), "", ""
        only = {"m": "mine", "o": "out"}.get(only, "all")
        return cls(int(moving) if moving.isdecimal() else 0, only, words)

    @property
    def is_search(self) -> bool:
        return bool(self.words) or self.only != "all"


# Each of these takes an entry's number, and then a view.
LIST = Control[int, str]("story.list")
GO_TO_CHAPTER = Dropdown[int, str]("story.chapters")
GO_TO_PAGE = Dropdown[int, str]("story.pages")
SEARCH = Control[int, str]("story.search")
OPEN = Dropdown[int, str]("story.open")
LEAVE_OUT = Control[int, str]("story.out")
PUT_BACK = Control[int, str]("story.back")
DELETE = Control[int, str]("story.delete")
REWORD = Control[int, str]("story.reword")
TRIM = Control[int, str]("story.trim")
START_CHAPTER = Control[int, str]("story.chapter")
START_SCENE = Control[int, str]("story.scene")
NAME_CHAPTER = Control[int, str]("story.name")
PUT_AFTER = Dropdown[int, str]("story.after")
"""A negative number stands for the start of that entry's chapter."""

WHOLE = Control("story.whole")
TIME_ZONE = Control("story.zone")
SET = Control[Setting, bool]("story.set")
# These three lead to menus, and take the page of theirs.
CHAPTERS_TO_PRINT = Control[int]("story.prints")
THREADS = Control[int]("story.threads")
PROXIES = Control[int]("story.proxies")
PRINT = Dropdown[int]("story.print")
"""Takes an entry of the chapter, or zero for the whole story."""
MARK_THREAD = Dropdown[int, int]("story.thread")
"""Takes a thread's id, which is negative to bring it back into the story; and the page."""
PICK_PROXY = Dropdown[int]("story.proxy")
"""Takes one of the name's posts."""
GIVE_PROXY = Dropdown[int, int]("story.owner")
"""Takes a person's number or -1 for nobody, and one of the name's posts."""
CLAIM_PROXY = Control[int]("story.claim")
