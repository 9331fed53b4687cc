"""The export: a whole table as a file that resumes anywhere. One coming in is untrusted.

A small game is one `.json`. A large one, or one with pictures, is one or more ZIP archives, its
parts, which between them hold:

    game.json            all but the story and the sections
    story/1.json, ...    the story, a page a file; and the same for each of `SECTIONS`
    part.json            in each part: its number, and which of these files it has
"""
