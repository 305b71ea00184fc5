"""The chase: one ship runs from another, over five bands of range."""
