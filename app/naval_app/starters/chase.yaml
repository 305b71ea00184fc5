# A chase. The game and the two ships are required. docs/rules/chase.md has every key.
version: 1
game: chase
# content: party.yaml                    # a file of your own, from 'naval new content'
pursuer: {class: warship, name: Harrier}
quarry: {class: caravel, name: Petrel}
start: 250 ft                            # or a band, such as medium
# rules: {round_limit: 10}               # any house number
