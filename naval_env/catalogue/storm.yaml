# One ship rides out a storm. The seed draws one entry from each list.
game: storm
ship: [caravel, galleon, warship]
severity: [mild, standard, standard, ferocious]
urgency: [0.1, 0.3, 0.6]
additions: on
