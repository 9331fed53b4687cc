"""`/story`, whose commands are spread over several cogs."""

from discord import app_commands

STORY = app_commands.Group(name="story", description="Add to the story, and read it back.")
