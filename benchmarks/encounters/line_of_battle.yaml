version: 1
name: The line off Cape Mercy
scale: 60
start_gap: 600-780 ft
stagger: 240 ft
wind: {strength: [moderate, strong]}
rules: {raking: on}
weapons:
  thirty two pounder: {like: cannon, damage: 6d10, range: 240 ft, fires_every: 3}
  eighteen pounder: {like: cannon, bonus: +6, damage: 4d10 + 3}
ships:
  three decker:
    like: warship
    length: 180 ft
    value: 45,000 gp
    sail_speed: 3
    hull: {ac: 15, hp: 420, threshold: 18}
    oars: none
    oar_speed: 0
    ram: none
    weapons: {cannon: none, ballista: none, thirty two pounder: 9}
  heavy frigate:
    like: galleon
    value: 18,000 gp
    sail_speed: 5
    hull: {ac: 15, hp: 280, threshold: 14}
    weapons: {cannon: none, ballista: none, eighteen pounder: 5}
red:
  - {class: three decker, count: 2}
  - heavy frigate
blue: {class: heavy frigate, count: 5}
