"""The job that typesets one volume.

Nothing that this module imports may import Discord or pydantic, which would slow every book.
"""

import json
import pickle
import re
from importlib.resources import files
from pathlib import Path

from bot.book.copy import Copy

DESIGN = Path(__file__).with_name("design") / "main.typ"

_BEYOND_OUR_FONTS = re.compile("[^\0-\u017f\u200b\u2013-\u2026\u2212]")


def pdf_of(pickled: bytes) -> bytes:
    import typst  # here, because the bot imports this module only to name the job

    copy: Copy = pickle.loads(pickled)  # noqa: S301 (from the bot)
    data = json.dumps(copy.for_typst(), ensure_ascii=False).encode(errors="replace").decode()
    fonts = typst.Fonts(
        include_system_fonts=bool(_BEYOND_OUR_FONTS.search(data)),  # listing them is slow
        font_paths=[str(files("font_source_sans_pro") / "files")],
    )
    return typst.compile(DESIGN, font_paths=fonts, sys_inputs={"copy": data})
