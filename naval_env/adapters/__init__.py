"""The interfaces that trainers use, each written once for every game."""
