"""The grid battle. One module per section of the rulebook; docs/architecture.md has the map."""
