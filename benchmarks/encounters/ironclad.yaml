version: 1
name: The dwarven ironclad
start_gap: 450-600 ft
stagger: 180 ft
wind: {strength: [light, moderate, strong]}
weapons:
  turret gun: {like: cannon, bonus: +6, damage: 7d10, arc: all round, mount: {ac: 19, hp: 80}}
  long nine: {like: cannon, damage: 4d10 + 2, range: 240 ft}
ships:
  ironclad:
    like: warship
    value: 30,000 gp
    hull: {ac: 19, hp: 330, threshold: 22}
    sails: none
    sail_speed: 0
    oars: {ac: 18, hp: 120}
    oar_speed: 2
    weapons: {cannon: none, ballista: none, turret gun: 3}
  corvette:
    like: galleon
    length: 90 ft
    sail_speed: 5
    hull: {ac: 14, hp: 220, threshold: 10}
    weapons: {cannon: none, ballista: none, long nine: 4}
red: {name: Anvil of Karak, class: ironclad}
blue:
  - {name: Swallow, class: corvette}
  - {name: Swift, class: corvette}
