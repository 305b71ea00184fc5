cannon:
  kind: cannon
  bonus: +5
  damage: 5d10
  type: bludgeoning
  range: 200 ft
  long_range: 800 ft
  fires_every: 2
  arc: broadside
  mount: {ac: 17, hp: 50}
ballista:
  kind: ballista
  bonus: +6
  damage: 3d10
  type: piercing
  range: 120 ft
  long_range: 480 ft
  fires_every: 1
  arc: wide
  mount: {ac: 15, hp: 50}
fort_cannon: {like: cannon, name: cannon, arc: all round}
fort_ballista: {like: ballista, name: ballista, arc: all round}
