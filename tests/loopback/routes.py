"""The REST routes. Each takes the Discord and a request, and returns the JSON of its answer."""

import time

from discord import Permissions

from tests.loopback import payloads, world
from tests.loopback.faults import error

ROUTES = []
MESSAGE = "/channels/{channel}/messages/{message}"
WEBHOOK = "/webhooks/{application}/{token}"


def route(method, path):
    def register(handler):
        ROUTES.append((method, path, handler))
        return handler

    return register


@route("GET", "/users/@me")
def login(discord, request):
    return payloads.BOT


@route("GET", "/oauth2/applications/@me")
def application(discord, request):
    return payloads.application() | discord.portal


@route("GET", "/users/@me/guilds")
def get_guilds(discord, request):
    after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 200))
    return [
        payloads.partial_guild(guild, discord.granted.get(guild, world.GRANTED))
        for guild in sorted(discord.guilds, key=int)
        if int(guild) > after
    ][:limit]


@route("GET", "/guilds/{guild}")
def get_guild(discord, request):
    return discord.guild_payload(request.path["guild"]) | {"channels": [], "members": []}


@route("GET", "/guilds/{guild}/members/{user}")
def get_member(discord, request):
    return payloads.member(payloads.BOT)


@route("GET", "/guilds/{guild}/channels")
def get_channels(discord, request):
    return [
        each.payload()
        for each in discord.channels.values()
        if each.guild == request.path["guild"] and not each.parent
        if Permissions(each.permissions).view_channel
    ]


@route("GET", "/gateway/bot")
def gateway(discord, request):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": discord.gateway.url, "shards": discord.shards, "session_start_limit": limit}


@route("PUT", "/applications/{application}/commands")
def sync(discord, request):
    discord.commands = {
        command["name"]: {"description": "", **command}
        | {"id": payloads.snowflake(), "application_id": payloads.APPLICATION, "version": "1"}
        for command in request.body
    }
    return list(discord.commands.values())


@route("GET", "/applications/{application}/commands")
def get_commands(discord, request):
    return list(discord.commands.values())


@route("GET", "/attachments/{attachment}")
def download(discord, request):
    return discord.attachments[request.path["attachment"]]


@route("POST", "/interactions/{interaction}/{token}/callback")
def callback(discord, request):
    interaction, kind, body = (
        request.interaction,
        request.body["type"],
        request.body.get("data", {}),
    )
    if interaction and interaction.response:
        raise error(40060)
    if not interaction or time.monotonic() > interaction.expires:
        raise error(10062)
    message = _respond(interaction, kind, body, request.files)
    interaction.response, interaction.original = kind, message
    interaction.acknowledged.set()
    if "with_response" not in request.query:
        return None

    summary = {"id": interaction.data["id"], "type": interaction.data["type"]}
    if message:
        summary["response_message_id"] = message.id
        summary["response_message_loading"] = message.loading
        summary["response_message_ephemeral"] = message.private
    if kind in (world.REPLY, world.UPDATE):
        return {"interaction": summary, "resource": {"type": kind, "message": message.payload()}}
    return {"interaction": summary, "resource": {"type": kind}}


def _respond(interaction, kind, body, files):
    private = (body.get("flags") or 0) & world.EPHEMERAL
    if kind == world.OPEN_FORM and interaction.data["type"] != world.FORM:
        interaction.form = body
        return None
    if kind == world.DEFER_REPLY:
        return interaction.reply(private | world.LOADING)
    if kind == world.REPLY:
        message = interaction.reply(private)
    elif kind in (world.UPDATE, world.DEFER_UPDATE) and interaction.source:
        message = _existing(interaction.channel, interaction.source.id)
    else:
        raise error(50035)
    if kind == world.UPDATE:
        _require_awake(message.channel)
    if kind != world.DEFER_UPDATE:
        message.write(body, files)
    return message


@route("POST", WEBHOOK)
def follow_up(discord, request):
    interaction = _acknowledged(request)
    message = interaction.original
    # The first follow-up replaces a "thinking" placeholder, and is as private as that was.
    if not (message and message.loading and message.id in message.channel.messages):
        message = interaction.reply((request.body.get("flags") or 0) & world.EPHEMERAL)
    message.write(request.body, request.files)
    return message.payload()


@route("GET", WEBHOOK + "/messages/{message}")
def get_reply(discord, request):
    return _reply(request).payload()


@route("PATCH", WEBHOOK + "/messages/{message}")
def edit_reply(discord, request):
    message = _reply(request)
    _require_awake(message.channel)
    message.write(request.body, request.files)
    return message.payload()


@route("DELETE", WEBHOOK + "/messages/{message}")
def delete_reply(discord, request):
    message = _reply(request)
    del message.channel.messages[message.id]


@route("GET", "/channels/{channel}")
def get_channel(discord, request):
    return _require(request).payload()


@route("POST", "/channels/{channel}/messages")
def post(discord, request):
    in_thread = bool(_require(request).parent)
    channel = _require(
        request,
        send_messages=not in_thread,
        send_messages_in_threads=in_thread,
        attach_files=bool(request.files),
    )
    if channel.locked:
        raise error(160005)
    channel.archived = False
    nonce = request.body.get("enforce_nonce") and request.body["nonce"]
    if not (message := discord.nonces.get(nonce)):
        message = world.Message(channel)
        message.write(request.body, request.files)
    if nonce:
        discord.nonces[nonce] = message
    return message.payload()


@route("GET", "/channels/{channel}/messages")
def history(discord, request):
    channel, after = _require(request), int(request.query.get("after", 0))
    if not Permissions(channel.permissions).read_message_history:
        return []
    following = [each.payload() for each in channel.public if int(each.id) > after]
    return following[: int(request.query["limit"])][::-1]


@route("GET", MESSAGE)
def get_message(discord, request):
    return _public(request, read_message_history=True).payload()


@route("PATCH", MESSAGE)
def edit(discord, request):
    message = _public(request, attach_files=bool(request.files))
    _require_awake(message.channel)
    message.write(request.body, request.files)
    return message.payload()


@route("DELETE", MESSAGE)
def delete(discord, request):
    del request.channel.messages[_public(request).id]


@route("PUT", MESSAGE + "/reactions/{emoji}/@me")
def react(discord, request):
    message = _public(request, read_message_history=True, add_reactions=True)
    _require_awake(message.channel)
    discord.react(payloads.BOT, message, request.path["emoji"])


@route("GET", MESSAGE + "/reactions/{emoji}")
def get_reactions(discord, request):
    message = _public(request, read_message_history=True)
    if request.query.get("type") == "1":  # Nobody here makes super reactions.
        return []
    users = message.reactions.get(request.path["emoji"], {})
    after = int(request.query.get("after", 0))
    return [users[id_] for id_ in sorted(users, key=int) if int(id_) > after]


def _acknowledged(request):
    if not (request.interaction and request.interaction.response):
        raise error(10015)
    return request.interaction


def _reply(request):
    original, id_ = _acknowledged(request).original, request.path["message"]
    return _existing(request.channel, original.id if original and id_ == "@original" else id_)


def _existing(channel, id_):
    if id_ not in channel.messages:
        raise error(10008)
    return channel.messages[id_]


def _public(request, **permissions):
    message = _existing(_require(request, **permissions), request.path["message"])
    if message.private:
        raise error(10008)
    return message


def _require(request, **permissions):
    if not request.channel:
        raise error(10003)
    held = Permissions(request.channel.permissions)
    if not held.view_channel:
        raise error(50001)
    if not held.is_superset(Permissions(**permissions)):
        raise error(50013)
    return request.channel


def _require_awake(channel):
    if channel.archived:
        raise error(50083)
