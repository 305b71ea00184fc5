version: 1
name: The harbor raid
stagger: 180 ft
wind: {from: [north, south, west], strength: [light, moderate, strong]}
rules: {raking: on}
terrain:
  - {kind: island, at: AO38-BH50}
  - {kind: island, at: AO12-BH24}
  - {kind: boom, at: AO25-AO27}
  - {kind: boom, at: AO33-AO35}
  - {kind: current, at: AO25-BH37, flows: west, strength: moderate}
red:
  - {class: warship, at: AA30}
  - {class: caravel, at: AA34}
blue:
  - {name: Harbor Fort, class: fort, at: AO37, facing: north}
  - {class: galleon, at: AK30, quality: excellent, crew_quality: 7}
  - {class: caravel, at: AO29, facing: north, anchored: yes}
