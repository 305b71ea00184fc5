"""The storm: one ship, seven officers, and three phases of weather to live through."""
