version: 1
name: The pearl beds
start_gap: 420-540 ft
stagger: 150 ft
wind: {strength: [light, moderate, strong]}
objective: {kind: hold, area: AB28-AG33}
terrain:
  - {kind: reef, at: AB37-AG38}
  - {kind: rocks, at: AD23-AE24}
weapons:
  fire lance: {like: cannon, damage: 5d6, type: fire, range: 90 ft, long_range: 270 ft, fires_every: 1}
ships:
  war junk:
    like: galleon
    length: 100 ft
    hull: {ac: 14, hp: 270, threshold: 12}
    weapons: {cannon: none, ballista: 2, fire lance: 3}
  proa:
    like: caravel
    length: 40 ft
    size: huge
    value: 3,000 gp
    sail_speed: 6
    shallow_draught: yes
    hull: {ac: 14, hp: 110, threshold: 5}
    weapons: {ballista: 2}
red: {class: war junk, count: 2}
blue: {class: proa, count: 5}
