# Four officers take a ship to a far port. The seed draws the chart, ship, season and wind.
game: voyage
name: Voyage
ship: [caravel, galleon, warship]
