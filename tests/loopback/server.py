"""The loopback Discord itself: its sockets, its log of requests, and the faults scripted for it."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web
from discord import Intents, Permissions
from pydantic_core import from_json, to_json  # Faster than json: the bot must be the bottleneck.

from tests.loopback import payloads
from tests.loopback.faults import Rejected, error
from tests.loopback.gateway import Gateway
from tests.loopback.routes import ROUTES
from tests.loopback.world import EPHEMERAL, GRANTED, Channel, Interaction

PATIENCE = 40
"""Seconds that anything is waited for. Only a failing test waits so long."""

REACTIONS = Intents(guild_reactions=True).value
HEADERS = {
    # discord.py takes a 429 without Via for a ban, and with no limit sends one request at a time.
    "Via": "1.1 google",
    "X-RateLimit-Limit": "5",
    "X-RateLimit-Remaining": "4",
    "X-RateLimit-Reset-After": "0.001",
}


async def until(condition, about="", every=0.01):
    """Wait for a function to return something true, and return that."""
    try:
        async with asyncio.timeout(PATIENCE):
            while not (found := condition()):  # noqa: ASYNC110 - any condition, so no one event
                await asyncio.sleep(every)
    except TimeoutError:
        raise AssertionError(f"Never came true: {condition} {about}") from None
    return found


@dataclass
class Request:
    route: str
    """The name of its function in `routes`."""
    channel: Channel | None
    interaction: Interaction | None = field(repr=False)
    path: Mapping = field(repr=False)
    query: Mapping = field(repr=False)
    body: dict = field(repr=False)
    files: dict = field(repr=False)
    status: int | None = None
    """None until it has been answered."""

    @property
    def private(self):
        return bool((self.body.get("data", self.body).get("flags") or 0) & EPHEMERAL)


@dataclass
class Script:
    fault: Callable
    routes: tuple[str, ...]
    channel: Channel | None
    times: float
    spares_private: bool = False

    def matches(self, request):
        if self.spares_private and request.channel and request.private:
            return False
        here = self.channel in (None, request.channel)
        return self.times > 0 and here and request.route in self.routes


class Discord:
    """Serves inside `async with`, on a free port. Each shard has one guild."""

    def __init__(self, shards=1, window=3):
        self.shards = shards
        self.window = window
        """Seconds that the bot has to acknowledge an interaction."""
        self.token = "loopback.bot-token.kept-out-of-logs"
        self.guilds = [str((10**11 + number) << 22) for number in range(shards)]
        self.granted = {}
        """What the bot's roles allow, in the guilds where it is not the usual."""
        self.portal = {}
        """The application's fields that its owner has changed."""
        self.gateway = Gateway(self)
        self.commands = {}
        self.attachments = {}
        """The bytes of each file that a player has attached, by id."""
        self.channels = {}
        self.interactions = {}
        self.requests = []
        self.nonces = {}
        """The message that each enforced nonce made. Discord dedupes by author, in any channel."""
        self._scripts = []

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        for method, path, handler in ROUTES:
            app.router.add_route(method, "/api" + path, partial(self._serve, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def channel(self, guild=None, parent=None):
        """Make a channel or, given a parent, a thread."""
        channel = Channel(parent.guild if parent else guild or self.guilds[0], parent)
        self.channels[channel.id] = channel
        event = "THREAD_CREATE" if parent else "CHANNEL_CREATE"
        self.gateway.dispatch(channel.guild, event, channel.payload())
        return channel

    def deny(self, channel, *permissions):
        """Leave the bot with all its permissions in a channel but these."""
        channel.denied = Permissions(**dict.fromkeys(permissions, True)).value
        self.gateway.dispatch(channel.guild, "CHANNEL_UPDATE", channel.payload())

    def guild_payload(self, guild):
        channels = [each for each in self.channels.values() if each.guild == guild]
        active = [each.payload() for each in channels if not each.archived]
        return payloads.guild(guild, active, self.granted.get(guild, GRANTED))

    def interact(self, kind, data, member, channel, source=None):
        payload = payloads.interaction(kind, data, member, channel.payload(), channel.permissions)
        if source:
            payload["message"] = source.payload()
        interaction = Interaction(payload, channel, source, self.window)
        self.interactions[payload["token"]] = interaction
        self.gateway.dispatch(channel.guild, "INTERACTION_CREATE", payload)
        return interaction

    def react(self, user, message, emoji):
        channel = message.channel
        message.reactions.setdefault(emoji, {})[user["id"]] = user
        event = payloads.reaction_event(user, emoji, message.id, channel.id, channel.guild)
        event |= {"member": payloads.member(user), "message_author_id": payloads.APPLICATION}
        self.gateway.dispatch(channel.guild, "MESSAGE_REACTION_ADD", event, REACTIONS)

    def script(self, fault, *routes, channel=None, times=1):
        """Have the next requests to these routes meet a fault."""
        assert set(routes) <= {handler.__name__ for _, _, handler in ROUTES}
        self._scripts.append(script := Script(fault, routes, channel, times))
        return script

    def forget(self):
        """Drop the log and all but the newest messages, so that a long run stays small."""
        self.requests.clear()
        self.interactions.clear()
        self.nonces.clear()
        for channel in self.channels.values():
            channel.messages = dict(list(channel.messages.items())[-25:])

    async def _serve(self, handler, http):
        path = http.match_info
        interaction = self.interactions.get(path.get("token"))
        channel = interaction.channel if interaction else self.channels.get(path.get("channel"))
        try:
            body, files = await _read(http)
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response(status=400)
        request = Request(handler.__name__, channel, interaction, path, http.query, body, files)
        self.requests.append(request)
        try:
            signed = "token" in path or "attachment" in path
            if not signed and http.headers.get("Authorization") != f"Bot {self.token}":
                raise error(0)
            answer = await self._answer(request, partial(handler, self, request))
            request.status = 204 if answer is None else 200
        except Rejected as rejected:
            answer, request.status = rejected.body, rejected.status
        if isinstance(answer, web.Response):
            request.status = answer.status
            return answer
        if answer is None:
            return web.Response(status=204, headers=HEADERS)
        return web.Response(
            body=answer if isinstance(answer, bytes) else to_json(answer),
            status=request.status,
            headers=HEADERS,
            content_type="application/json",
        )

    async def _answer(self, request, proceed):
        for script in self._scripts:
            if script.matches(request):
                script.times -= 1
                return await script.fault(proceed)
        return proceed()


async def _read(http):
    """Return a request's JSON, and its files by name."""
    if http.content_type != "multipart/form-data":
        return from_json(await http.read() or "{}"), {}
    body, files = {}, {}
    async for part in await http.multipart():
        if part.name == "payload_json":
            body = from_json(await part.read())
        else:
            files[part.filename] = bytes(await part.read())
    return body, files
