"""Reading random tables as people keep them, and writing them as Markdown that reads back."""

from rules.oracles.reading.collection import Collection, read_tables, to_markdown

__all__ = ["Collection", "read_tables", "to_markdown"]
