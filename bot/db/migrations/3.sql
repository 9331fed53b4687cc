ALTER TABLE homes RENAME TO channel_guilds;
ALTER TABLE losses RENAME TO removals;
