"""Trainers, the network, and exporting it. Needs the `train` extra."""
