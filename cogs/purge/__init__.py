"""Erasing the data of removed servers and deleted channels."""
