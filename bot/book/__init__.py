"""A story as a PDF or an EPUB. Write a `manuscript`, and give it to the `typesetter`."""
