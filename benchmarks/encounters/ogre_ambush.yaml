version: 1
name: Ambush in the narrows
start_gap: 210-300 ft
stagger: 90 ft
wind: {strength: [light, moderate]}
terrain:
  - {kind: island, at: T39-AN46}
  - {kind: island, at: T14-AN21}
  - {kind: debris, at: AD35-AE36}
ambush: {by: Tusk, target: Fair Promise}
weapons:
  catapult: {like: cannon, bonus: +4, damage: 5d10, arc: wide, range: 150 ft, long_range: 450 ft}
crews:
  orcs:
    ac: 13
    hp: 15
    modifiers: {str: +3, con: +3}
    working: yes
    actions:
      greataxes: {bonus: +5, damage: 1d12 + 3, type: slashing}
characters:
  ogre:
    size: large
    ac: 11
    hp: 59
    modifiers: {str: +4, dex: -1}
    actions:
      greatclub: {bonus: +6, damage: 2d8 + 4}
ships:
  war hulk:
    like: warship
    value: 9,000 gp
    sail_speed: 3
    crew: 20
    hull: {ac: 13, hp: 180, threshold: 10}
    weapons: {cannon: none, ballista: 2, catapult: 3}
    complement: {sailors: none, cannon crew: none, marines: none, boarders: none, orcs: 25}
    posts: [captain, pilot, bosun]
  packet:
    like: galleon
    length: 90 ft
    sail_speed: 4
    hull: {ac: 14, hp: 260, threshold: 10}
    weapons: {cannon: 3, ballista: 2}
red:
  - {name: Tusk, class: war hulk, npcs: [ogre, ogre]}
  - {name: Gnawbone, class: war hulk, quality: poor}
blue:
  name: Fair Promise
  class: packet
  party: [{class: fighter 5, with: marines, leads: yes}, cleric 5, rogue 5]
