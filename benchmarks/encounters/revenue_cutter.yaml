version: 1
name: The revenue cutter
start_gap: 420-600 ft
stagger: 150 ft
wind: {strength: [moderate, strong]}
weapons:
  six pounder: {like: cannon, damage: 3d10, range: 150 ft, long_range: 600 ft, fires_every: 1}
  carronade: {like: cannon, damage: 6d8, range: 90 ft, long_range: 240 ft}
ships:
  cutter:
    like: caravel
    sail_speed: 5
    hull: {ac: 14, hp: 240, threshold: 8}
    weapons: {ballista: none, six pounder: 2}
    posts: [captain, pilot, master gunner]
  lugger:
    like: caravel
    length: 70 ft
    hull: {ac: 12, hp: 170, threshold: 8}
    weapons: {ballista: 1, carronade: 2}
red: {name: Vigilant, class: cutter, crew_quality: +6}
blue: {name: Moonraker, class: lugger, crew_quality: +2}
