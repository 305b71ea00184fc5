version: 1
name: The whalers' reckoning
start_gap: 300-450 ft
stagger: 150 ft
wind: {strength: [light, moderate]}
terrain:
  - {kind: iceberg, at: AD34-AE35}
  - {kind: iceberg, at: Z25-AA26}
  - {kind: iceberg, at: AH27}
weapons:
  harpoon gun: {like: ballista, bonus: +7, damage: 4d8, range: 90 ft, long_range: 240 ft}
monsters:
  dire orca:
    size: huge
    ac: 12
    hp: 130
    swim: 60 ft
    value: 2,500 gp
    actions:
      bite: {bonus: +7, damage: 5d6 + 4, type: piercing}
ships:
  whaler:
    like: caravel
    length: 90 ft
    hull: {ac: 13, hp: 200, threshold: 10}
    weapons: {ballista: none, harpoon gun: 3}
red: {class: dire orca, count: 4}
blue:
  - {name: Patience, class: whaler}
  - {name: Good Return, class: whaler, quality: poor}
