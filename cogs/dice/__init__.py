"""The parts of `/roll`: its reply, saved rolls, blind rolls and `/odds`."""
