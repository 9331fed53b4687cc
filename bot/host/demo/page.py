"""simcord's page, with what it lacks: several channels, message commands, and a phone's layout.

It has no hooks for these, so this overrides its private parts, and its version is pinned.
"""

import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, cast

import discord
from aiohttp import web
from discord.app_commands import Command
from discord.ext.commands import Bot
from simcord import ChannelHandle, Env, MemberActor
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer
from simcord.results import ResponseMessage

ADD_FILE = "library add"
"""Offered on a message with a file, to save downloading it and attaching it again."""


class DemoPage(Preview):
    """`page.js` asks for our two actions by adding a field to one of simcord's."""

    def __init__(
        self,
        env: Env,
        channels: Sequence[ChannelHandle],
        viewers: Sequence[MemberActor],
        port: int = 0,
    ) -> None:
        super().__init__(
            *(env, channels[0], tuple(viewers)),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._channels = {str(channel.id): channel for channel in channels}
        self._newest: int | None = None
        tree = cast("Bot", env.bot).tree
        self._server = _Server(self, port)
        self._server.facts = {
            "channels": {id_: (c.name, c.is_thread) for id_, c in self._channels.items()},
            "commands": [
                f"/{c.qualified_name}" for c in tree.walk_commands() if isinstance(c, Command)
            ],
            "apps": [c.name for c in tree.get_commands(type=discord.AppCommandType.message)],
        }

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:  # noqa: ANN401
        self.channel = self._channels.get(
            body.get("channel", ""), self._channels[str(page.channel_id)]
        )
        if "channel" in body:
            page.channel_id = self.channel.id
            page.target_id = self._target_id(body.get("message"), page.viewer, denied_fallback=True)
            page.window_end_id = None
        self._newest = self._initial_target(page.viewer, page.channel_id)
        if not (app := body.get("app")):
            return super()._prepare_action(page, kind, body)
        message = self._target_message(page, int(body["target_id"]))

        async def run_app(action: _Action, cursor: int) -> dict[str, Any]:
            if app == ADD_FILE:
                attached = message.attachments[0]
                file = (attached["filename"], self.env.backend.cdn.get(attached["url"]))
                asked = page.viewer.slash(self.channel, app, file=file)
            else:
                target = ResponseMessage(self.env, message)
                asked = page.viewer.context_menu(self.channel, app, target)
            return await self._run_interaction_action(page, action, cursor, asked)

        return run_app

    def _finish_action(self, page: _Page, *args: Any, **kwargs: Any) -> dict[str, Any]:  # noqa: ANN401
        """Bring the answer into view."""
        newest = self._initial_target(page.viewer, page.channel_id)
        if (newest or 0) > (self._newest or 0):
            page.target_id, page.window_end_id = newest, None
        return super()._finish_action(page, *args, **kwargs)


class _Server(PreviewServer):
    facts: Mapping[str, object]

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        ours = files("bot.host.demo")
        if request.path == "/preview.css":
            response.text = f"{response.text}\n{(ours / 'page.css').read_text('utf-8')}"
        elif request.path == "/app.js":
            facts = f"const demo = {json.dumps(self.facts)};"
            response.text = f"{response.text}\n{facts}\n{(ours / 'page.js').read_text('utf-8')}"
        return response
