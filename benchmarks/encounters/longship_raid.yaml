version: 1
name: Longships at the abbey's grain cog
start_gap: 240-360 ft
stagger: 120 ft
wind: {strength: [light, moderate]}
objective: capture
crews:
  reavers:
    ac: 13
    hp: 22
    modifiers: {str: +3, con: +2}
    shields: yes
    actions:
      axes: {bonus: +5, damage: 1d12 + 3, type: slashing}
      javelins: {kind: ranged, bonus: +5, damage: 1d6 + 3, type: piercing, range: 30, long_range: 120}
ships:
  longship:
    like: caravel
    length: 70 ft
    hull: {ac: 14, hp: 190, threshold: 8}
    oars: {ac: 12, hp: 100}
    oar_speed: 4
    shallow_draught: yes
    deck_tokens: 6
    weapons: {ballista: 2}
    complement: {sailors: 10, boarders: none, reavers: 20}
  cog:
    like: galleon
    length: 80 ft
    hull: {ac: 14, hp: 260, threshold: 12}
    weapons: {cannon: 2, ballista: 3}
    complement: {sailors: 20, cannon crew: 5, marines: 5}
red:
  - {name: Wave Wolf, class: longship}
  - {name: Raven's Due, class: longship}
  - {name: Gull Feeder, class: longship}
blue: {name: Saint Orla, class: cog}
