version: 1
name: The smugglers' tower
stagger: 150 ft
wind: {from: [north, south, west], strength: [light, moderate, strong]}
terrain:
  - {kind: island, at: AN34-AZ44}
  - {kind: sandbar, at: AK24-AN25}
weapons:
  mortar: {like: cannon, bonus: +3, damage: 8d10, arc: wide, range: 360 ft, long_range: 900 ft}
  heated shot: {like: cannon, damage: 4d10, type: fire, arc: all round, range: 240 ft}
ships:
  bomb ketch:
    like: galleon
    length: 80 ft
    hull: {ac: 14, hp: 200, threshold: 12}
    weapons: {cannon: 2, ballista: none, mortar: 2}
  tower:
    like: fort
    length: 30 ft
    hull: {ac: 16, hp: 420, threshold: 18}
    weapons: {fort cannon: none, fort ballista: 1, heated shot: 5}
  pinnace: {like: caravel, length: 40 ft, sail_speed: 5, hull: {hp: 110}, weapons: {ballista: 2}}
red:
  - {name: Thunder, class: bomb ketch, at: V28}
  - {name: Terror, class: bomb ketch, at: V33}
blue:
  - {name: Gull Tower, class: tower, at: AM35}
  - {class: pinnace, at: AL30}
  - {class: pinnace, at: AP28}
