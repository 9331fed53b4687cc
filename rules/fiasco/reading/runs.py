"""Telling which lines are Elements. They come in runs, with names and headings in between."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from rules.fiasco.playset import SIDES
from rules.fiasco.reading.draft import is_usual_heading
from rules.fiasco.reading.lines import Mark, SourceLine

_STRIDE = 1 + SIDES
"""From one Category's name to the next."""


@dataclass(eq=False)
class Run:
    """One Category's Elements, each with any lines it wraps onto, and the lines above them."""

    above: list[SourceLine] = field(default_factory=list)
    elements: list[list[SourceLine]] = field(default_factory=list)


def runs_in(lines: list[SourceLine], *, by_table: bool) -> list[Run]:
    """Split the lines into runs. The last has no Elements: it holds what follows the tables."""
    lines = [line for line in lines if line.mark != "option"]
    cuts = [at for at, line in enumerate(lines) if by_table and _is_table_heading(line)]
    runs = [Run()]
    for start, end in pairwise([0, *cuts, len(lines)]):
        first, *others = _runs(lines[start:end], 1 if by_table else 4)
        runs[-1:] = [Run(runs[-1].above + first.above, first.elements), *others]
    return runs


def _runs(lines: list[SourceLine], tables: int) -> list[Run]:
    marked = sum(line.listed or line.mark == "heading" for line in lines)
    in_lists = sum(first.listed and second.listed for first, second in pairwise(lines))
    numbered = sum(line.listed and line.number is not None for line in lines)
    if in_lists > marked / 2 or numbered > tables * SIDES**2 / 2:
        return _rejoined(_listed_runs(_without_options(lines)))
    headings = sum(line.mark == "heading" and not _is_table_heading(line) for line in lines)
    strides = zip(lines, lines[_STRIDE:], strict=False)
    counted = sum(later.number == line.number + 1 for line, later in strides if line.number)
    if headings < SIDES and counted < SIDES / 2:
        return _bare_runs(lines, set(_unmarked_names(lines)))
    mark = "heading" if headings > counted / 2 else "number"
    return _bare_runs(lines, {line for line in lines if line.mark == mark})


def _listed_runs(lines: list[SourceLine]) -> list[Run]:
    """Read Elements that have numbers, dice or bullets. Each Category may have its own."""
    items = [line for line in lines if line.listed]
    alike = _names_look_like_elements(items)
    [(usual, _)] = _kinds(items).most_common(1)
    runs, above, at = [Run()], list[SourceLine](), 0
    for row, (line, following) in enumerate(pairwise([*lines, SourceLine("", "")])):
        if not line.listed:
            above.append(line)
            continue
        run, faces = runs[-1], [item.number for item in items[at : at + 3]]
        ahead = _kinds(lines[row : row + SIDES])
        usual = next((kind for kind in ahead if ahead[kind] >= SIDES - 1), usual)
        unfinished = len(run.elements) < SIDES or line.number in (None, len(run.elements) + 1)
        begun = _kinds([first for first, *_ in run.elements if unfinished]).most_common(1)
        indents = [indent for mark, indent in (usual, *dict(begun)) if mark == line.mark]
        at += 1
        outdented = line.indent < min(indents, default=0) - 1 and (faces[:2] != [1, 2] or not above)
        named = outdented or (alike and line.number and _is_name(faces, run, above))
        if (named or not indents) and (above or not _carries_on(run, line, following)):
            above.append(line)
        elif _restarts(line, faces, run, above):
            runs.append(Run(above, [[line]]))
            above = []
        else:
            run.elements[-1] += above
            run.elements.append([line])
            above = []
    return [*runs[1:], Run(above)]


def _kinds(lines: list[SourceLine]) -> Counter[tuple[Mark, int]]:
    return Counter((line.mark, line.indent) for line in lines if line.listed)


def _without_options(lines: list[SourceLine]) -> list[SourceLine]:
    """Set aside a list that is indented under an Element."""
    [((mark, indent), _)] = _kinds(lines).most_common(1)
    for parent, line, following in zip(lines, lines[1:], [*lines[2:], lines[0]], strict=False):
        opens = (parent.mark, parent.indent, following.indent) == (mark, indent, line.indent)
        under = parent.mark == "option" or (opens and line.number in (1, None))
        if under and line.listed and line.indent > indent + 1:
            line.mark = "option"
    return [line for line in lines if line.mark != "option"]


def _rejoined(runs: list[Run]) -> list[Run]:
    """Where most Categories are whole, mend one that a stray line has cut in two."""
    if sum(len(run.elements) == SIDES for run in runs) > len(runs) / 2:
        for start, end in reversed(list(pairwise(runs[:-1]))):
            if len(start.elements + end.elements) == SIDES and end.elements[0][0].number != 1:
                start.elements += runs.pop(runs.index(end)).elements
    return runs


def _names_look_like_elements(items: list[SourceLine]) -> bool:
    """Whether lists go "6, 2, 1", with a Category's number between them, rather than "6, 1"."""
    between = [
        name.mark == first.mark and name.number != (last.number or 0) + 1
        for last, name, first, second in zip(items, items[1:], items[2:], items[3:], strict=False)
        if (first.number, second.number) == (1, 2)
    ]
    return sum(between) > min(len(between) / 2, SIDES / 2)


def _carries_on(run: Run, item: SourceLine, following: SourceLine) -> bool:
    """Whether an item is the next in a run's count, and not the next Category's name."""
    count = len(run.elements)
    sixth = item.number == SIDES and all(line.number != SIDES - 1 for line in run.above)
    parted = following.number != 1 or following.apart > item.apart
    due = item.number == count + 1 and (sixth or parted)
    return count > 0 and (due or following.number == count + 2)


def _is_name(faces: list[int | None], run: Run, above: list[SourceLine]) -> bool:
    """Trust position over numbers, unless the numbers plainly start again."""
    if above and above[-1].listed and faces[1:] != [1, 2]:
        return False
    full = len(run.elements) in (0, SIDES) and faces[0] != SIDES + 1
    return faces[1:] == [1, 2] or (full and faces[:2] != [1, 2])


def _restarts(item: SourceLine, faces: list[int | None], run: Run, above: list[SourceLine]) -> bool:
    if not run.elements or any(line.listed or line.mark == "heading" for line in above):
        return True
    if item.number is None:
        return any(line.indent <= item.indent for line in above)
    if len(run.elements) >= SIDES:
        return item.number != len(run.elements) + 1 and (bool(above) or item.number == 1)
    return faces[:2] == [1, 2] and (bool(above) or len(run.elements) > 1)


def _bare_runs(lines: list[SourceLine], names: set[SourceLine]) -> list[Run]:
    """Read a file whose Elements are plain lines, six to each of these names."""
    runs, at = [Run()], 0
    while at < len(lines):
        line, run = lines[at], runs[-1]
        run.above.append(line)
        at += 1
        skipped = len(runs) > 1 and len(run.above) == 1 and _lost_its_number(lines, at - 1)
        if (line in names or skipped) and not _is_table_heading(line):
            run.elements = [[x] for x in _bare_elements(line, lines[at : at + _STRIDE], names)]
            at += len(run.elements)
        if run.elements:
            runs.append(Run())
    _stop_at_prose(runs, names)
    return runs


def _is_table_heading(line: SourceLine) -> bool:
    return line.number is None and is_usual_heading(line.rest)


def _bare_elements(
    name: SourceLine, following: list[SourceLine], names: set[SourceLine]
) -> list[SourceLine]:
    """Take six lines, or fewer if the next Category comes early. "2 tickets" is not one."""
    due = {1, name.number % SIDES + 1} if name.number and name.mark != "heading" else set()
    on_time = len(following) == _STRIDE and following[-1].number in due
    elements = []
    for line in following[:SIDES]:
        early = line in names and (not line.mark or (line.number in due and not on_time))
        if early or line.mark == "heading" or _is_table_heading(line):
            break
        elements.append(line)
    for line in elements:
        if line.mark != "bullet" and (len(elements) == SIDES or name.number):
            line.unmark()
    return elements


def _lost_its_number(lines: list[SourceLine], at: int) -> bool:
    """Whether a plain line sits just where the numbers on each side leave room for a name."""
    before = lines[at - _STRIDE].number if at >= _STRIDE else None
    ahead = lines[at + _STRIDE : at + _STRIDE + 1]
    if not before or any(line.mark == "heading" for line in lines[at : at + _STRIDE]):
        return False
    if not ahead or _is_table_heading(ahead[0]):
        return before == SIDES - 1
    return ahead[0].number == (before + 1) % SIDES + 1


def _unmarked_names(lines: list[SourceLine]) -> Iterator[SourceLine]:
    """With only table headings to go by, a name starts each paragraph, or is each seventh line."""
    for is_heading, group in groupby(lines, _is_table_heading):
        body = list(group)
        if is_heading or body[0] is lines[0]:
            continue
        for line in body:
            line.unmark()
        breaks = [at for at, line in enumerate(body) if line.apart or not at]
        whole = [at for at, end in pairwise([*breaks, len(body)]) if end - at == _STRIDE]
        if len(whole) >= SIDES / 2 and not {*range(0, SIDES * _STRIDE, _STRIDE)} <= {*breaks}:
            starts = breaks[1:] if breaks[1] < SIDES / 2 and breaks[1] in whole else breaks
        else:  # A sentence under the heading is a note, unless the names are sentences too.
            sentences = [line.whole.endswith(".") for line in body[: _STRIDE + 1 : _STRIDE]]
            noted = sentences == [True, False] and len(body) > SIDES * _STRIDE
            starts = [*range(noted, len(body), _STRIDE)]
        yield from (body[at] for at in starts[:SIDES])


def _stop_at_prose(runs: list[Run], names: set[SourceLine]) -> None:
    """Where no other Category spans a blank line, don't fill a short one from the prose below."""
    gaps = [(run, n) for run in runs for n, (x, *_) in enumerate(run.elements) if n and x.apart]
    if len({run for run, _ in gaps}) == 1:
        run, at = gaps[0]
        below = runs[runs.index(run) + 1].above[:1]
        ends = all(line.apart or line in names or _is_table_heading(line) for line in below)
        if run.above[-1].mark or not ends:
            del run.elements[at:]
