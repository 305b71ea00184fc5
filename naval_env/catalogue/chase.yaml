# One ship runs from another. The seed draws one of each.
game: chase
start: medium
pursuer:
  - warship
  - {class: galleon, quality: excellent}
  - {class: caravel, quality: excellent, weapons: {cannon: 1}}
  - {class: caravel, quality: good, crew_quality: 6, weapons: {cannon: 2}}
quarry:
  - {class: galleon, weapons: {cannon: 2}}
  - {class: galleon, crew_quality: 2}
  - caravel
  - {class: caravel, weapons: {cannon: 1}}
