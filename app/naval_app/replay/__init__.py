"""`naval replay`: a game as a web page that stands alone, or as a GIF."""
