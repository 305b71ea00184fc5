"""What a forecast is made of: watching its games, putting it into words, and changing the odds."""
