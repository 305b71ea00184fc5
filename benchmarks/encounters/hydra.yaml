version: 1
name: The hydra of the shoals
start_gap: 330-480 ft
stagger: 150 ft
wind: {strength: [light, moderate, strong]}
terrain:
  - {kind: sandbar, at: AB35-AF36}
  - {kind: weed, at: AA23-AG25}
monsters:
  reef hydra:
    size: huge
    ac: 15
    hp: 330
    swim: 40 ft
    value: 12,000 gp
    terrifying: yes
    actions:
      bites: {times: 5, bonus: +9, damage: 3d8 + 5, type: piercing}
ships:
  schooner:
    like: galleon
    length: 80 ft
    sail_speed: 4
    hull: {ac: 13, hp: 240, threshold: 10}
    weapons: {cannon: 3, ballista: 2}
red: {name: Five Sisters, class: reef hydra}
blue: {name: Kittiwake, class: schooner, crew: {archers: 5}}
