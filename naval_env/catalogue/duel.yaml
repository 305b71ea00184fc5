version: 1
name: Galleon against Galleon
start_gap: 600-800 ft
stagger: 180 ft
wind: {strength: [light, moderate, strong]}
rules: {raking: on}
red: {name: Black Gull, class: galleon}
blue: {name: Dawn, class: galleon}
