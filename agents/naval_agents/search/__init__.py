"""Looking ahead by playing copies of a game on, with fresh dice."""
