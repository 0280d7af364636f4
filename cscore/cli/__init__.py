"""The `cscore` command and its subcommands."""
