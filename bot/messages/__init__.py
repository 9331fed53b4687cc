"""Laying a card out as a message, and sending it to Discord."""
