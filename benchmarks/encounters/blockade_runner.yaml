version: 1
name: Running the blockade
map: 44 x 50
start_gap: 420-540 ft
stagger: 150 ft
wind: {from: [north, south], strength: [moderate, strong]}
objective: {kind: escape, edge: west}
weapons:
  bow chaser: {like: cannon, bonus: +6, damage: 4d10, arc: wide, fires_every: 1}
ships:
  gunboat:
    like: caravel
    hull: {ac: 13, hp: 140, threshold: 8}
    weapons: {ballista: 1, bow chaser: 1}
  clipper:
    like: galleon
    sail_speed: 4
    hull: {ac: 13, hp: 220, threshold: 8}
    weapons: {cannon: 2, ballista: 1}
red: {class: gunboat, count: 2}
blue: {name: Grey Heron, class: clipper}
