"""`/story edit`: a private panel that lists the entries, and changes one of them or the whole."""
