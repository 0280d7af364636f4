"""The `cscore` command: one module for each subcommand."""
