version: 1
name: The convoy
objective: {kind: escort, edge: west}
map: 44 x 60
start_gap: 480-600 ft
stagger: 180 ft
wind: {from: [north, south], strength: [moderate, strong]}
rules: {raking: on}
ships:
  merchantman: {like: caravel, name: Merchantman, weapons: {ballista: 0}, complement: {boarders: 0}}
red: [galleon, caravel]
blue:
  - galleon
  - {class: merchantman, count: 4, marked: yes}
neutral: sea serpent
