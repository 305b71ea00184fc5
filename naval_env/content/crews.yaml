# One creature of each type. Figures are from SRD 5.1's bandit, thug, guard, scout and commoner.
sailors:
  ac: 12
  hp: 11
  modifiers: {dex: +1, con: +1}
  working: yes
  actions:
    cutlasses: {bonus: +3, damage: 1d6 + 1, type: slashing}
    crossbows: {kind: ranged, bonus: +3, damage: 1d8 + 1, type: piercing, range: 80, long_range: 320}
cannon_crew:
  like: sailors
  actions: {crossbows: none}
boarders:
  ac: 11
  hp: 32
  modifiers: {str: +2, con: +2}
  actions:
    maces: {times: 2, bonus: +4, damage: 1d6 + 2, type: bludgeoning}
    crossbows: {kind: ranged, bonus: +2, damage: 1d10, type: piercing, range: 100, long_range: 400}
marines:
  ac: 16
  hp: 11
  modifiers: {str: +1, dex: +1, con: +1}
  shields: yes
  actions:
    spears: {bonus: +3, damage: 1d6 + 1, type: piercing}
    thrown_spears: {kind: ranged, bonus: +3, damage: 1d6 + 1, type: piercing, range: 20, long_range: 60}
archers:
  ac: 13
  hp: 16
  modifiers: {dex: +2, con: +1, wis: +1}
  always_mustered: yes
  actions:
    shortswords: {times: 2, bonus: +4, damage: 1d6 + 2, type: piercing}
    longbows: {kind: ranged, times: 2, bonus: +4, damage: 1d8 + 2, type: piercing, range: 150, long_range: 600}
passengers:
  ac: 10
  hp: 4
  actions:
    clubs: {bonus: +2, damage: 1d4, type: bludgeoning}
