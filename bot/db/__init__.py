"""The SQLite file, and the queries that the engine needs. A feature's are beside its cog."""
