ALTER TABLE homes RENAME TO channel_guilds;
ALTER TABLE losses RENAME TO removals;

-- One row: the Discord application whose games these are.
CREATE TABLE application (id INTEGER PRIMARY KEY);
-- What a server has added from files. The body comes last, so that a listing need not read past it.
CREATE TABLE library (
    guild    INTEGER NOT NULL,
    title    TEXT NOT NULL,
    kind     TEXT NOT NULL,
    added_by INTEGER,
    pitch    TEXT NOT NULL,
    contents TEXT NOT NULL,
    body     TEXT NOT NULL,
    UNIQUE (guild, title)
);
CREATE INDEX library_by_user ON library (added_by);
INSERT INTO library
SELECT guild, title, 'playset', added_by, CASE WHEN json_valid(body) THEN coalesce(
    nullif(json_extract(body, '$.pitch'), ''), json_extract(body, '$.blurb'), ''
) ELSE '' END, '', body FROM playsets;
DROP TABLE playsets;
UPDATE drafts SET key = 'library' || substr(key, 8), text = json_array(
    json_extract(text, '$.title'),
    coalesce(nullif(json_extract(text, '$.pitch'), ''), json_extract(text, '$.blurb'), ''),
    text, '', 'playset'
) WHERE key LIKE 'playset:%' AND json_valid(text);
-- One row while the file may hold traces of erased text. A file from release 1 may.
CREATE TABLE vacuum_due (id INTEGER PRIMARY KEY, since INTEGER NOT NULL);
INSERT INTO vacuum_due SELECT 1, strftime('%s') FROM pragma_freelist_count WHERE freelist_count;

-- Each table's bytes, as last added up.
DROP TRIGGER table_opened;
DROP TRIGGER table_played;
DROP TRIGGER step_dropped;
DROP TRIGGER list_shelved;
DROP TRIGGER list_dropped;
DROP TRIGGER entry_written;
DROP TRIGGER entry_dropped;
DROP TRIGGER note_written;
DROP TRIGGER note_dropped;
ALTER TABLE sizes RENAME TO old_sizes;
CREATE TABLE sizes (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    bytes    INTEGER NOT NULL
);
INSERT INTO sizes SELECT table_id, state + history + story + notebook + shelves FROM old_sizes;
DROP TABLE old_sizes;

-- The message that shows each recent card.
CREATE TABLE card_messages (
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    card      INTEGER NOT NULL,
    message   INTEGER NOT NULL,
    reactions TEXT NOT NULL,
    channel   INTEGER NOT NULL,
    first     INTEGER NOT NULL,
    PRIMARY KEY (table_id, card)
) WITHOUT ROWID;
INSERT INTO card_messages
    SELECT tables.id, key, json_extract(value, '$[0]'), coalesce(json_extract(value, '$[1]'), ''),
        coalesce(json_extract(value, '$[2]'), 0), coalesce(json_extract(value, '$[3]'), 0)
    FROM tables, json_each(iif(json_valid(places), places, '{}'));
ALTER TABLE tables DROP COLUMN places;

ALTER TABLE owed RENAME TO pending;
ALTER TABLE journal ADD COLUMN left_out INTEGER NOT NULL DEFAULT 0;
ALTER TABLE journal ADD COLUMN position TEXT NOT NULL DEFAULT '';
ALTER TABLE journal ADD COLUMN proxy TEXT NOT NULL DEFAULT '';
ALTER TABLE journal ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;

CREATE TABLE story_options (
    table_id         INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    time_zone        TEXT NOT NULL,
    out_of_character TEXT NOT NULL,
    dice_notes       INTEGER NOT NULL,
    name_the_gm      INTEGER NOT NULL,
    speaker_colours  INTEGER NOT NULL,
    only_chapter     TEXT NOT NULL
);

CREATE TABLE beginnings (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    began    INTEGER NOT NULL   -- Discord's id for the command that opened the table
);

-- Counts a channel's games as they are started or resumed there. The highest is its current one.
ALTER TABLE tables ADD COLUMN opened INTEGER NOT NULL DEFAULT 0;
-- A table's links end when its channel moves on to another game.
DELETE FROM links WHERE table_id NOT IN (SELECT max(id) FROM tables GROUP BY channel);
UPDATE journal SET place = '' WHERE place = '___hidden___';
CREATE TABLE pictures (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, as a book in the making holds ids
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    move     INTEGER NOT NULL,  -- of its entry in the journal; 0 for a portrait or the cover
    slot     TEXT NOT NULL,
    author   INTEGER,
    player   INTEGER,
    alt      TEXT NOT NULL,
    spoiler  INTEGER NOT NULL,
    width    INTEGER NOT NULL,
    height   INTEGER NOT NULL,
    data     BLOB NOT NULL,     -- last, so that the other columns are read without it
    UNIQUE (table_id, move, slot)
);
-- Not a foreign key, which would also fire when an entry is reworded by INSERT OR REPLACE.
CREATE TRIGGER entry_deleted AFTER DELETE ON journal WHEN old.kind = 'story' BEGIN
    DELETE FROM pictures WHERE table_id = old.table_id AND move = old.move;
END;
