version: 1
name: The sea witch and her pet
start_gap: 360-480 ft
stagger: 150 ft
wind: {strength: [light, moderate, strong]}
terrain: {kind: whirlpool, at: AD35-AE36}
monsters:
  colossal squid:
    size: gargantuan
    ac: 12
    hp: 150
    swim: 50 ft
    value: 8,000 gp
    actions:
      arms: {times: 2, bonus: +9, damage: 4d8 + 6, seizes: 17}
      beak: {bonus: +9, damage: 6d10 + 6, type: piercing, recharge: 4}
ships:
  bone barge:
    like: caravel
    sail_speed: 3
    hull: {ac: 15, hp: 180, threshold: 10}
    weapons: {ballista: 3}
  frigate:
    like: galleon
    value: 16,000 gp
    sail_speed: 4
    hull: {ac: 15, hp: 420, threshold: 14}
    weapons: {cannon: 6, ballista: 2}
red:
  - {name: Gallows Eel, class: bone barge, npcs: {name: Mother Brine, class: wizard 5, post: spellcaster}}
  - {name: Poppet, class: colossal squid}
blue: {name: Steadfast, class: frigate}
