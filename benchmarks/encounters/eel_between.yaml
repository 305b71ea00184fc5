version: 1
name: Two privateers and something below
start_gap: 420-600 ft
stagger: 180 ft
wind: {strength: [light, moderate, strong]}
terrain: {kind: current, flows: north, strength: weak}
weapons:
  repeater: {like: ballista, bonus: +5, damage: 3d8 + 2, range: 180 ft, arc: broadside}
monsters:
  storm eel:
    size: huge
    ac: 14
    hp: 130
    swim: 50 ft
    immune: lightning
    actions:
      bite: {bonus: +8, damage: 3d8 + 5, type: piercing, extra: 2d6, extra_type: lightning}
      discharge:
        {kind: save, recharge: 6, range: 30 ft, area: {shape: circle, size: 20 ft}, damage: 6d8,
         type: lightning, save: con, dc: 15, half: yes}
ships:
  swan ship:
    like: galleon
    length: 90 ft
    sail_speed: 6
    hull: {ac: 16, hp: 425, threshold: 8}
    weapons: {cannon: none, ballista: none, repeater: 4}
    complement: {marines: none, archers: 10}
  fluyt:
    like: galleon
    length: 90 ft
    hull: {ac: 13, hp: 320, threshold: 10}
    weapons: {cannon: 4, ballista: 1}
red: {name: Starlit Reed, class: swan ship}
blue: {name: Fat Margriet, class: fluyt}
neutral: storm eel
