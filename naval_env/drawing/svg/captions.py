"""What the pictures borrow from the text boards, so that both say the same."""

from naval_env.drawing.board import _MARKS as MARKS
from naval_env.drawing.board import _status as member_status

__all__ = ["MARKS", "member_status"]
