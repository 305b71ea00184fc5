version: 1
name: The drowned admiral
start_gap: 240-360 ft
stagger: 120 ft
wind: {strength: [light, moderate]}
terrain:
  - {kind: fog, at: AA34-AH39}
  - {kind: wreckage, at: AC23-AF25}
weapons:
  grave gun: {like: cannon, damage: 4d12, type: necrotic, range: 150 ft}
crews:
  skeletons: {like: sailors, ac: 13, hp: 13, vulnerable: bludgeoning, immune: poison}
  drowned: {like: boarders, ac: 8, hp: 22, immune: poison}
characters:
  wight:
    ac: 14
    hp: 45
    resistant: nonmagical
    actions:
      longsword: {times: 2, bonus: +4, damage: 1d8 + 2, type: slashing}
ships:
  hulk:
    like: galleon
    hull: {ac: 12, hp: 175, threshold: 10}
    weapons: {cannon: none, ballista: none, grave gun: 5}
    complement: {sailors: none, cannon crew: none, marines: none, skeletons: 30, drowned: 15}
  brig:
    like: galleon
    length: 80 ft
    sail_speed: 4
    hull: {ac: 14, hp: 240, threshold: 12}
    weapons: {cannon: 3, ballista: 1}
red: {name: Widow's Wake, class: hulk, npcs: {name: The Admiral, class: wight, post: captain}}
blue:
  name: Lantern
  class: brig
  party: [fighter 5, rogue 5, {class: cleric 5, post: spellcaster}]
