"""The export: a table as a JSON file that resumes anywhere. One coming in is untrusted."""
