ALTER TABLE homes RENAME TO channel_guilds;
ALTER TABLE losses RENAME TO removals;

-- One row: the Discord application whose games these are.
CREATE TABLE application (id INTEGER PRIMARY KEY);
