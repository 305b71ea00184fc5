"""Self-play against past selves and the scripts. `trainer.py` is the place to start reading."""
