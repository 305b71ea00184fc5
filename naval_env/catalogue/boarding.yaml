version: 1
name: The treasure galleon
objective: capture
start_gap: 180-300 ft
stagger: 120 ft
wind: {strength: [light, moderate, strong]}
rules: {raking: on}
red:
  - {name: Black Gull, class: caravel, quality: good, crew_quality: 5, crew: {boarders: 10}}
  - {name: Red Wake, class: caravel, quality: good, crew_quality: 5, crew: {boarders: 10}}
  - {name: Cutpurse, class: caravel, quality: good, crew_quality: 5, crew: {boarders: 10}}
blue: {name: Golden Hart, class: galleon}
