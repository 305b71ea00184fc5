version: 1
name: Four against four
start_gap: 270-360 ft
stagger: 180 ft
wind: {strength: [light, moderate, strong]}
rules: {raking: on}
red: [warship, galleon, galleon, caravel]
blue: [warship, galleon, galleon, caravel]
