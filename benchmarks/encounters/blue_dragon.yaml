version: 1
name: Tribute for the blue dragon
start_gap: 480-660 ft
stagger: 180 ft
wind: {strength: [moderate, strong]}
weapons:
  dragon lance: {like: ballista, bonus: +7, damage: 4d10, arc: all round}
monsters:
  blue dragon:
    size: huge
    ac: 19
    hp: 330
    fly: 80 ft
    saves: {dex: +5, con: +11}
    immune: lightning
    value: 30,000 gp
    terrifying: yes
    legendary_points: 2
    actions:
      multiattack:
        attacks:
          - {name: bite, bonus: +12, damage: 3d10 + 7, type: piercing}
          - {name: claws, times: 2, bonus: +12, damage: 2d6 + 7, type: slashing}
      lightning breath:
        {kind: save, recharge: 5, range: 90 ft, area: {shape: line, size: 90 ft}, damage: 12d10,
         type: lightning, save: dex, dc: 19, half: yes}
      tail: {legendary: 2, bonus: +12, damage: 2d8 + 7}
ships:
  carrack:
    like: galleon
    hull: {ac: 14, hp: 340, threshold: 12}
    weapons: {cannon: 2, ballista: none, dragon lance: 3}
red: {name: Azhrakai, class: blue dragon}
blue: {name: Royal Tithe, class: carrack, party: [wizard 10, fighter 10]}
