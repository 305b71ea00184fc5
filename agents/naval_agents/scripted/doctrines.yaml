# The scripted styles of play. Each changes some of the first one's numbers.
# The version rises whenever a script's play changes.
version: 1
doctrines:
  line:
    caution: 90         # what a point of damage risked counts against one dealt, in per cent
    foresight: 22       # the same for damage that it could deal next turn
    sea_room: 16        # the same for that damage averaged over its moves, since the enemy moves too
    patience: 5         # per cent of a close volley that it gives up by emptying its guns from afar
    sniping: 45         # per cent of damage dealt at long range, which repairs soon undo
    closing: 270        # hundredths of a point for each square nearer to its chosen range
    range: 105          # that range, in feet
    focus: 240          # per cent extra for a target at death's door
    ramming: 85         # per cent of a ram's expected damage
    boarding: 45        # points for a boarding that it expects to win
    boarding_odds: 200  # the deck strength that it wants for that, in per cent of the enemy's
    sails: 24           # what wrecking each is worth, in hull points
    helm: 40
    gun: 25
    crew: 40            # a crew's hit point, in per cent of a hull point
    haste: 600          # hundredths of a point for each square towards an objective
    diving: 100         # a monster's liking for an approach under water
  raider: {sails: 90, boarding: 110, boarding_odds: 120, range: 30, caution: 50}
  rammer: {ramming: 260, range: 30, caution: 50, closing: 380}
  kiter: {caution: 170, range: 180, closing: 160, boarding: 0, ramming: 0}
  stalker: {caution: 170, focus: 420, foresight: 45, range: 180, closing: 320, crew: 25}
  ravager: {caution: 10, diving: 0, crew: 90}

# What `scripted` plays where that is not the first. benchmarks/doctrines.py finds these.
strongest:
  duel: {red: stalker, blue: stalker}
  beast: {red: stalker, blue: rammer}
  boarding: {red: ravager, blue: kiter}
  harbor: {red: stalker, blue: kiter}
