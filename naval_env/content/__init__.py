"""Ships, weapons, creatures, spells and house numbers, as data."""
