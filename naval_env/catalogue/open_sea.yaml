# A new encounter for each seed. Both sides draw vessels from `red` and monsters from `neutral`,
# and naval_env/battle/open_sea.py varies their statistics, the sea, the rules and the objective.
version: 1
name: The open sea
wind: {from: [north, east, south, west], strength: [light, moderate, strong]}
terrain: {kind: boom, at: A1}
ships:
  sloop: {like: caravel, name: Sloop, value: 7000, weapons: {cannon: 2}}
  galley:
    {like: warship, name: Galley, value: 12000, hull: {hp: 300, threshold: 15}, oar_speed: 4,
     weapons: {cannon: 0, ballista: 4}}
spells:
  binding_weed:
    {level: 2, kind: save, range: 90 ft, area: {shape: circle, size: 10 ft}, save: str,
     conditions: restrained, concentration: 10}
characters:
  sea_witch: {like: wizard 10, name: sea witch, casting: {spells: [fire bolt, binding weed, fog cloud, cone of cold]}}
monsters:
  storm_drake:
    size: huge
    ac: 18
    hp: 190
    swim: 40 ft
    fly: 60 ft
    value: 15000
    saves: {dex: +5, con: +8}
    immune: lightning
    terrifying: yes
    legendary_points: 2
    legendary_move: 1
    actions:
      multiattack:
        attacks:
          - {name: bite, bonus: +10, damage: 3d10 + 6, type: piercing, extra: 1d8, extra_type: lightning}
          - {name: claws, times: 2, bonus: +10, damage: 3d6 + 6, type: slashing}
      lightning_breath:
        {kind: save, recharge: 5, range: 90 ft, area: {shape: line, size: 90 ft}, damage: 10d10,
         type: lightning, save: dex, dc: 17, half: yes}
      tail: {legendary: 2, bonus: +10, damage: 3d8 + 6, save: str, dc: 17, conditions: prone, rounds: 1}
  reef_giant:
    size: huge
    ac: 16
    hp: 200
    swim: 50 ft
    value: 12000
    hull_multiplier: 2
    actions:
      club: {times: 2, bonus: +11, damage: 3d8 + 7}
      boulder: {kind: ranged, bonus: +11, damage: 4d10 + 7, range: 120 ft, long_range: 360 ft}
      roar:
        {kind: save, uses: 1, range: 60 ft, area: {shape: cone, size: 30 ft}, save: wis, dc: 15,
         conditions: frightened, rounds: 2}
red:
  - skiff
  - caravel
  - {class: caravel, crew: {boarders: 10}}
  - {class: caravel, crew: {archers: 5}, npcs: {class: cleric 5, post: spellcaster}}
  - sloop
  - {class: sloop, npcs: {class: sea witch, post: spellcaster}}
  - galleon
  - {class: galleon, crew: {archers: 10}, npcs: {class: wizard 5, post: spellcaster}}
  - {class: galleon, party: [fighter 5, rogue 5, cleric 5, wizard 5]}
  - class: galleon
    crew: {boarders: 10}
    party: [{class: fighter 10, post: captain}, {class: cleric 10, post: surgeon}]
    npcs: {class: rogue 10, with: boarders, leads: yes}
  - galley
  - warship
  - fort
blue: skiff
neutral: [giant octopus, giant shark, sea serpent, dragon turtle, kraken, storm drake, reef giant]
