"""What the pictures borrow from the text boards, so that both say the same."""

from naval_env.drawing.board import _MARKS as MARKS
from naval_env.drawing.board import _boarders as boarders
from naval_env.drawing.board import _vessel_facts as vessel_facts
from naval_env.drawing.chase import _ship_lines as chase_ship_lines
from naval_env.drawing.storm import _conditions as storm_conditions
from naval_env.drawing.storm import situation as storm_situation
from naval_env.drawing.voyage import _status as voyage_status
from naval_env.drawing.voyage import _when as voyage_time
from naval_env.drawing.voyage import _wind as voyage_wind

__all__ = [
    "MARKS",
    "boarders",
    "chase_ship_lines",
    "storm_conditions",
    "storm_situation",
    "vessel_facts",
    "voyage_status",
    "voyage_time",
    "voyage_wind",
]
