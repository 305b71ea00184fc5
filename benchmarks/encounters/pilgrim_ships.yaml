version: 1
name: The pilgrim ships
map: 46 x 56
start_gap: 450-570 ft
stagger: 180 ft
wind: {from: [north, south], strength: [moderate, strong]}
objective: {kind: escort, edge: west}
weapons:
  culverin: {like: cannon, damage: 4d10, range: 260 ft, long_range: 900 ft}
ships:
  xebec:
    like: galleon
    length: 90 ft
    sail_speed: 5
    hull: {ac: 13, hp: 200, threshold: 10}
    weapons: {cannon: none, ballista: 1, culverin: 3}
  pilgrim ship:
    like: caravel
    sail_speed: 3
    hull: {ac: 12, hp: 150, threshold: 6}
    weapons: {ballista: none}
    complement: {boarders: none, passengers: 10}
  temple galley:
    like: warship
    value: 15,000 gp
    hull: {ac: 15, hp: 320, threshold: 12}
    weapons: {cannon: 3, ballista: 3}
red: {class: xebec, count: 2}
blue:
  - {name: Shield of the Faithful, class: temple galley, npcs: {class: cleric 10, post: spellcaster}}
  - {class: pilgrim ship, count: 3, marked: yes}
