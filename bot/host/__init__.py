"""What a host runs: the `tableside` command, its checks and the demo."""
