# The scripted styles of play. Each changes some of the first one's numbers.
doctrines:
  line:
    caution: 60         # what a point of damage risked counts against one dealt, in per cent
    foresight: 26       # the same for damage that it could deal next turn
    sniping: 50         # the same for damage dealt at long range, which repairs soon undo
    closing: 260        # hundredths of a point for each square nearer to its chosen range
    range: 120          # that range, in feet
    focus: 170          # per cent extra for a target at death's door
    ramming: 100        # per cent of a ram's expected damage
    boarding: 45        # points for a boarding that it expects to win
    boarding_odds: 200  # the deck strength that it wants for that, in per cent of the enemy's
    sails: 30           # what wrecking each is worth, in hull points
    helm: 40
    gun: 25
    crew: 40            # a crew's hit point, in per cent of a hull point
    haste: 600          # hundredths of a point for each square towards an objective
    diving: 100         # a monster's liking for an approach under water
  raider: {sails: 200, boarding: 120, boarding_odds: 100, range: 30, caution: 40}
  rammer: {ramming: 300, range: 30, caution: 30, closing: 300}
  kiter: {caution: 130, range: 210, closing: 60, boarding: 0, ramming: 0}
  stalker: {caution: 100, focus: 200, crew: 30}
  ravager: {caution: 0, diving: 0, crew: 120}

# What `scripted` plays where that is not the first. benchmarks/doctrines.py finds these.
strongest: {}
