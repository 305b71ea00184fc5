version: 1
name: Hold on until the squadron comes
start_gap: 300-420 ft
stagger: 150 ft
rain: on
wind: {strength: [moderate, strong]}
weapons:
  saker: {like: cannon, bonus: +7, damage: 3d12}
ships:
  brigantine:
    like: galleon
    length: 80 ft
    sail_speed: 4
    hull: {ac: 13, hp: 155, threshold: 10}
    weapons: {cannon: none, ballista: 1, saker: 4}
    complement: {marines: none, boarders: 10}
  indiaman:
    like: galleon
    length: 150 ft
    value: 20,000 gp
    hull: {ac: 14, hp: 420, threshold: 12}
    weapons: {cannon: 3, ballista: 2}
  sloop of war:
    like: caravel
    sail_speed: 5
    hull: {ac: 14, hp: 160, threshold: 10}
    weapons: {ballista: none, saker: 3}
red:
  - {name: Jackal, class: brigantine}
  - {name: Hyena, class: brigantine, quality: good}
blue:
  - {name: Earl of Marsh, class: indiaman, hp: 300}
  - {name: Prompt, class: sloop of war, arrives: 4}
