"""The `naval` command."""
