"""The encounter builder: a scenario document, edited on its map."""
