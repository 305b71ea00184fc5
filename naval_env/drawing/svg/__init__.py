"""The one renderer. Each game has a module of its own name, with a `draw`."""
