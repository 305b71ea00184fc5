"""A battle's map and its account."""

from naval_env.drawing.board import draw_text
from naval_env.drawing.narration import narrate

__all__ = ["draw_text", "narrate"]
