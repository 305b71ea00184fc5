# A voyage. Only the game and the ship are required. docs/rules/voyage.md has every key.
version: 1
game: voyage
# content: party.yaml                    # a file of your own, from 'naval new content'
ship: {class: caravel, name: Petrel}
season: autumn
officers:                                # two to eight, the captain first
  - {name: Ysolde, lore: +7}
  - {name: Bram, wind_caster: 5}
  - {name: Odo, finesse: +8}
stores: {days: 6, gold: 100 gp}
# sea: {size: 40 x 40, land: 10%}        # the seed draws the chart, unless you give one
