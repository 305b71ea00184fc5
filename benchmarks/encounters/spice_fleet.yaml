version: 1
name: Wyverns over the spice fleet
start_gap: 450-600 ft
stagger: 180 ft
wind: {strength: [light, moderate, strong]}
weapons:
  swivel: {like: ballista, bonus: +5, damage: 2d12, arc: all round, range: 90 ft, long_range: 300 ft}
monsters:
  cliff wyvern:
    size: large
    ac: 13
    hp: 105
    fly: 80 ft
    value: 4,000 gp
    actions:
      multiattack:
        attacks:
          - {name: talons, bonus: +7, damage: 2d8 + 4, type: slashing}
          - {name: sting, bonus: +7, damage: 2d6 + 4, type: piercing,
             extra: 4d6, extra_type: poison, save: con, dc: 15, half: yes}
ships:
  dhow:
    like: caravel
    hull: {ac: 12, hp: 130, threshold: 6}
    weapons: {ballista: none, swivel: 2}
    complement: {boarders: none, archers: 5}
red: {class: cliff wyvern, count: 5}
blue: {class: dhow, count: 2}
