version: 1
name: The dragon turtle
start_gap: 450-660 ft
stagger: 180 ft
wind: {strength: [light, moderate, strong]}
rules: {raking: on}
red: {name: Old Shellback, class: dragon turtle}
blue:
  - {name: Dawn, class: galleon}
  - {name: Petrel, class: caravel}
