ALTER TABLE tables ADD COLUMN guild INTEGER NOT NULL DEFAULT 0;  -- 0 while it is unknown
ALTER TABLE tables ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE tables ADD COLUMN told TEXT NOT NULL DEFAULT '{}';  -- passages shown on cards
CREATE INDEX tables_by_guild ON tables (guild);

ALTER TABLE history ADD COLUMN person INTEGER NOT NULL DEFAULT 0;
ALTER TABLE history ADD COLUMN people TEXT NOT NULL DEFAULT '{}';
ALTER TABLE history ADD COLUMN gm INTEGER;
ALTER TABLE history ADD COLUMN channel INTEGER NOT NULL DEFAULT 0;
ALTER TABLE history ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
-- From now on only a hand-over keeps the roster.
UPDATE history SET person = seat, roster = iif(told LIKE '%" takes over %', roster, '');

ALTER TABLE journal ADD COLUMN author INTEGER;
ALTER TABLE journal ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE journal ADD COLUMN kind TEXT NOT NULL DEFAULT 'dice';
ALTER TABLE journal ADD COLUMN channel INTEGER NOT NULL DEFAULT 0;
ALTER TABLE journal ADD COLUMN card INTEGER NOT NULL DEFAULT 0;
ALTER TABLE journal ADD COLUMN place TEXT NOT NULL DEFAULT '';
ALTER TABLE journal ADD COLUMN message INTEGER NOT NULL DEFAULT 0;
ALTER TABLE journal ADD COLUMN added_by INTEGER;
CREATE INDEX passages ON journal (table_id, card, message) WHERE kind = 'story';

-- Long lists that a table's state and history refer to by their hash.
CREATE TABLE shelves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    key      TEXT NOT NULL,
    list     TEXT NOT NULL,
    UNIQUE (table_id, key)
);

-- Channels, threads and forums that play at another channel's table.
CREATE TABLE links (
    place    INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    above    INTEGER NOT NULL   -- the channel of a table that is in a thread, or 0
);
CREATE INDEX links_by_table ON links (table_id);

-- Apart from the state, so that a move neither reads it nor keeps it for undo.
CREATE TABLE notebook (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,  -- of the move that added it
    entry    TEXT NOT NULL,
    UNIQUE (table_id, number)
);

-- Whom each waiting card awaits.
CREATE TABLE waits (
    table_id    INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    card        INTEGER NOT NULL,
    user        INTEGER NOT NULL,
    since       INTEGER NOT NULL,
    reminded    INTEGER NOT NULL,
    quiet_since INTEGER NOT NULL,
    due         INTEGER,        -- null unless a reminder is to come
    PRIMARY KEY (table_id, card, user)
) WITHOUT ROWID;
CREATE INDEX waits_by_due ON waits (due) WHERE due IS NOT NULL;

CREATE TABLE paces (
    table_id   INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    hours      INTEGER NOT NULL DEFAULT 0,
    slow_moves INTEGER NOT NULL DEFAULT 0,
    offered    INTEGER NOT NULL DEFAULT 0,
    nudged_at  INTEGER NOT NULL DEFAULT 0
);

-- Where each channel or thread that has data is, so that the purge can find it.
CREATE TABLE homes (
    channel INTEGER PRIMARY KEY,
    guild   INTEGER NOT NULL,
    parent  INTEGER NOT NULL
);
CREATE INDEX homes_by_guild ON homes (guild);
CREATE INDEX homes_by_parent ON homes (parent);

-- Deleted channels, and with channel 0 the servers that the bot was removed from.
CREATE TABLE losses (
    guild   INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    PRIMARY KEY (guild, channel)
) WITHOUT ROWID;

-- What a table's last moves have yet to show in Discord, as far as is known.
CREATE TABLE owed (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    updates  TEXT NOT NULL
);

CREATE TABLE servers (
    guild    INTEGER PRIMARY KEY,
    language TEXT NOT NULL
);

CREATE TABLE saved_rolls (
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    roll TEXT NOT NULL,
    UNIQUE (user, name)
);

CREATE TABLE blind_rolls (
    id       INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user     INTEGER NOT NULL,
    result   TEXT NOT NULL,
    lines    TEXT NOT NULL
);
CREATE INDEX blind_rolls_by_table ON blind_rolls (table_id);
CREATE INDEX blind_rolls_by_user ON blind_rolls (user);

-- The bytes that each table takes, for the limits in `sizes`.
CREATE TABLE sizes (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    state    INTEGER NOT NULL,
    history  INTEGER NOT NULL DEFAULT 0,
    story    INTEGER NOT NULL DEFAULT 0,
    notebook INTEGER NOT NULL DEFAULT 0,
    shelves  INTEGER NOT NULL DEFAULT 0
);
INSERT INTO sizes SELECT id, length(CAST(state AS BLOB)),
    (SELECT total(length(CAST(history.state AS BLOB))) FROM history WHERE table_id = id),
    (SELECT total(max(length(CAST(lines AS BLOB)), 512)) FROM journal WHERE table_id = id),
    0, 0 FROM tables;
CREATE TRIGGER table_opened AFTER INSERT ON tables BEGIN
    INSERT INTO sizes (table_id, state) VALUES (new.id, length(CAST(new.state AS BLOB)));
END;
-- Only now and then, and by estimate, so that most moves write nothing more.
CREATE TRIGGER table_played AFTER UPDATE OF moves ON tables
WHEN new.moves % 16 = 0 OR old.ended OR new.ended BEGIN
    UPDATE sizes SET state = length(CAST(new.state AS BLOB)), history =
        length(CAST(new.state AS BLOB)) * (SELECT count(*) FROM history WHERE table_id = new.id)
    WHERE table_id = new.id;
END;
CREATE TRIGGER step_dropped AFTER DELETE ON history BEGIN
    UPDATE sizes SET history = max(history - length(CAST(old.state AS BLOB)), 0)
    WHERE table_id = old.table_id;
END;
CREATE TRIGGER list_shelved AFTER INSERT ON shelves BEGIN
    UPDATE sizes SET shelves = shelves + length(CAST(new.list AS BLOB))
    WHERE table_id = new.table_id;
END;
CREATE TRIGGER list_dropped AFTER DELETE ON shelves BEGIN
    UPDATE sizes SET shelves = shelves - length(CAST(old.list AS BLOB))
    WHERE table_id = old.table_id;
END;
-- A row that is replaced fires no trigger as it goes, so it is taken off here.
CREATE TRIGGER entry_written BEFORE INSERT ON journal BEGIN
    UPDATE sizes SET story = story + max(length(CAST(new.lines AS BLOB)), 512) - (
        SELECT total(max(length(CAST(lines AS BLOB)), 512)) FROM journal
        WHERE table_id = new.table_id AND move = new.move
    ) WHERE table_id = new.table_id;
END;
CREATE TRIGGER entry_dropped AFTER DELETE ON journal BEGIN
    UPDATE sizes SET story = story - max(length(CAST(old.lines AS BLOB)), 512)
    WHERE table_id = old.table_id;
END;
CREATE TRIGGER note_written BEFORE INSERT ON notebook BEGIN
    UPDATE sizes SET notebook = notebook + length(CAST(new.entry AS BLOB)) - (
        SELECT total(length(CAST(entry AS BLOB))) FROM notebook
        WHERE table_id = new.table_id AND number = new.number
    ) WHERE table_id = new.table_id;
END;
CREATE TRIGGER note_dropped AFTER DELETE ON notebook BEGIN
    UPDATE sizes SET notebook = notebook - length(CAST(old.entry AS BLOB))
    WHERE table_id = old.table_id;
END;
