version: 1
name: Bronze beaks in a flat calm
start_gap: 300-420 ft
stagger: 150 ft
wind: calm
weapons:
  scorpion: {like: ballista, damage: 2d10 + 4, range: 150 ft}
  stone thrower: {like: cannon, damage: 5d8, arc: wide, range: 180 ft, long_range: 600 ft}
ships:
  trireme:
    like: warship
    length: 120 ft
    value: 12,000 gp
    hull: {ac: 13, hp: 325, threshold: 8}
    oar_speed: 5
    ram_bonus: +9
    weapons: {cannon: none, ballista: none, scorpion: 2}
    complement: {sailors: 40, cannon crew: none, marines: 10, boarders: none}
  dromon:
    like: warship
    length: 100 ft
    value: 18,000 gp
    hull: {ac: 14, hp: 320, threshold: 10}
    oar_speed: 3
    weapons: {cannon: none, ballista: 2, stone thrower: 2}
    complement: {marines: 10, boarders: none, archers: 5}
red: {class: trireme, count: 3}
blue: {class: dromon, count: 2}
