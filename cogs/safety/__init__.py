"""Safety tools: the X-card, and lines and veils."""
