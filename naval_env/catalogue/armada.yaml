version: 1
name: Twelve against twelve
start_gap: 300-360 ft
stagger: 120 ft
wind: {strength: [light, moderate, strong]}
rules: {raking: on}
red: &line
  - {class: warship, count: 3}
  - {class: galleon, count: 5}
  - {class: caravel, count: 4}
blue: *line
