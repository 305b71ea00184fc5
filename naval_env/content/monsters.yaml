# Cut down from SRD 5.1. The sea serpent, the values and who is terrifying are our own.
giant_octopus:
  size: large
  ac: 11
  hp: 52
  swim: 60 ft
  modifiers: {dex: +1, con: +1}
  value: 500 gp
  actions:
    tentacles: {bonus: +5, damage: 2d6 + 3, seizes: 16}
giant_shark:
  size: huge
  ac: 13
  hp: 126
  swim: 50 ft
  modifiers: {con: +5}
  value: 3,000 gp
  actions:
    bite: {bonus: +9, damage: 3d10 + 6, type: piercing}
sea_serpent:
  size: gargantuan
  ac: 15
  hp: 200
  swim: 60 ft
  modifiers: {dex: +2, con: +5}
  value: 10,000 gp
  terrifying: yes
  actions:
    multiattack:
      attacks:
        - {name: bite, bonus: +10, damage: 4d10 + 6, type: piercing}
        - {name: coils, bonus: +10, damage: 4d8 + 6, seizes: 16}
dragon_turtle:
  size: gargantuan
  ac: 20
  hp: 341
  swim: 40 ft
  saves: {dex: +6, con: +11}
  resistant: fire
  value: 25,000 gp
  terrifying: yes
  actions:
    multiattack:
      attacks:
        - {name: bite, bonus: +13, damage: 3d12 + 7, type: piercing}
        - {name: claws, times: 2, bonus: +13, damage: 2d8 + 7, type: slashing}
    steam_breath:
      {kind: save, recharge: 5, range: 60 ft, area: {shape: cone, size: 60 ft}, damage: 15d6,
       type: fire, save: con, dc: 18, half: yes}
kraken:
  size: gargantuan
  ac: 18
  hp: 472
  swim: 60 ft
  saves: {dex: +7, con: +14}
  immune: [lightning, nonmagical]
  hull_multiplier: 2
  value: 40,000 gp
  terrifying: yes
  legendary_points: 3
  actions:
    tentacles: {times: 3, bonus: +17, damage: 3d6 + 10, seizes: 18}
    lightning_storm:
      {kind: save, times: 3, range: 120 ft, creatures_only: yes, damage: 4d10, type: lightning,
       save: dex, dc: 23, half: yes}
    legendary_tentacle: {name: tentacle, legendary: 1, bonus: +17, damage: 3d6 + 10, seizes: 18}
    legendary_storm:
      {name: lightning storm, legendary: 2, kind: save, times: 3, range: 120 ft, creatures_only: yes,
       damage: 4d10, type: lightning, save: dex, dc: 23, half: yes}
