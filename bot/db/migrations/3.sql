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
