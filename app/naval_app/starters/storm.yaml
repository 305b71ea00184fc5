# A storm. Only the game and the ship are required. docs/rules/storm.md has every key.
version: 1
game: storm
# content: party.yaml                    # a file of your own, from 'naval new content'
ship: {class: caravel, name: Petrel}
severity: standard                       # mild, standard or ferocious
# warning: 3                             # hours. Without it, the sign is rolled
officers:                                # by station: a modifier, or none for an empty one
  captain: {name: Ada Vane, modifier: +3, skills: {water vehicles: +8}}
  bosun: +6
# rules: {empty_station_shift: 15}       # any house number
