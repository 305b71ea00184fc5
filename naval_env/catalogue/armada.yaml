version: 1
name: Twelve against twelve, for the roads
start_gap: 390-510 ft
objective: {kind: hold, area: AB28-AG33}
stagger: 120 ft
wind: {strength: [light, moderate, strong]}
rules: {raking: on}
red: &line
  - {class: warship, count: 3}
  - {class: galleon, count: 5}
  - {class: caravel, count: 4}
blue: *line
