CREATE TABLE tables (
    id       INTEGER PRIMARY KEY,
    channel  INTEGER NOT NULL,
    game     TEXT NOT NULL,
    version  INTEGER NOT NULL,  -- of the game's state
    title    TEXT NOT NULL,
    ended    INTEGER NOT NULL,
    last_id  INTEGER NOT NULL,
    moves    INTEGER NOT NULL,
    depth    INTEGER NOT NULL,
    moved_at INTEGER NOT NULL,
    roster   TEXT NOT NULL,
    places   TEXT NOT NULL,
    state    TEXT NOT NULL
);
CREATE INDEX tables_by_channel ON tables (channel);
CREATE INDEX tables_by_game ON tables (game);

-- Finds the rosters that a user is on.
CREATE TABLE players (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user     INTEGER NOT NULL,
    PRIMARY KEY (table_id, user)
) WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user);

-- The state before each recent move, in a ring of slots.
CREATE TABLE history (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    slot     INTEGER NOT NULL,
    move     INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    rolled   INTEGER NOT NULL,
    final    INTEGER NOT NULL,
    told     TEXT NOT NULL,
    cards    TEXT NOT NULL,
    roster   TEXT NOT NULL,     -- empty unless the move changed it
    version  INTEGER NOT NULL,
    state    TEXT NOT NULL,
    UNIQUE (table_id, slot)
);

-- The public lines of each move, for the recap.
CREATE TABLE journal (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    move     INTEGER NOT NULL,
    undone   INTEGER NOT NULL,
    lines    TEXT NOT NULL,
    UNIQUE (table_id, move)
);

-- Lines and veils have no author and no time, on purpose.
CREATE TABLE boundaries (
    channel INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    text    TEXT NOT NULL,
    PRIMARY KEY (channel, kind, text)
) WITHOUT ROWID;

-- What someone typed or uploaded that is not in a game yet.
CREATE TABLE drafts (
    user     INTEGER NOT NULL,
    key      TEXT NOT NULL,
    channel  INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    text     TEXT NOT NULL,
    UNIQUE (user, key)
);

CREATE TABLE playsets (
    guild    INTEGER NOT NULL,
    title    TEXT NOT NULL,
    added_by INTEGER,
    body     TEXT NOT NULL,
    UNIQUE (guild, title)
);
CREATE INDEX playsets_by_user ON playsets (added_by);
