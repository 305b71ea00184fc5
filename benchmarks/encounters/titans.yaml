version: 1
name: The tide elemental and the crab
start_gap: 300-420 ft
stagger: 150 ft
wind: strong
monsters:
  tide elemental:
    size: gargantuan
    ac: 14
    hp: 360
    swim: 90 ft
    resistant: acid
    immune: poison
    hull_multiplier: 2
    value: 20,000 gp
    terrifying: yes
    actions:
      slams: {times: 3, bonus: +11, damage: 4d8 + 6}
      waterspout: {kind: ranged, bonus: +8, damage: 4d6, range: 120 ft, long_range: 240 ft}
  island crab:
    size: gargantuan
    ac: 19
    hp: 160
    swim: 30 ft
    value: 9,000 gp
    actions:
      pincers: {times: 2, bonus: +9, damage: 3d10 + 5, seizes: 15}
ships:
  druid barque:
    like: galleon
    length: 90 ft
    hull: {ac: 13, hp: 280, threshold: 12}
    weapons: {cannon: none, ballista: 4}
red: {name: The Ninth Wave, class: tide elemental}
blue:
  - {name: Living Oak, class: druid barque, npcs: {class: cleric 10, post: spellcaster}}
  - {name: Grandmother, class: island crab}
