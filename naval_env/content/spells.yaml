# Dice and ranges are from SRD 5.1. A spell with no range stays in its caster's zone.
# `concentration` is in rounds.
fire_bolt: {level: 0, kind: ranged, range: 120 ft, damage: 2d10, type: fire}
mending: {level: 0, mends: yes}
magic_missile:
  {level: 1, kind: automatic, range: 120 ft, times: 3, damage: 1d4 + 1, type: force, creatures_only: yes}
burning_hands:
  {level: 1, kind: save, area: {shape: cone, size: 15 ft}, damage: 3d6, type: fire, save: dex, half: yes}
fireball:
  {level: 3, kind: save, range: 150 ft, area: {shape: circle, size: 20 ft}, damage: 8d6, type: fire,
   save: dex, half: yes}
lightning_bolt:
  {level: 3, kind: save, range: 100 ft, area: {shape: line, size: 100 ft}, damage: 8d6,
   type: lightning, save: dex, half: yes}
cone_of_cold:
  {level: 5, kind: save, range: 60 ft, area: {shape: cone, size: 60 ft}, damage: 8d8, type: cold,
   save: con, half: yes}
cure_wounds: {level: 1, kind: heal, touch: yes, damage: 1d8, add_modifier: yes}
mass_cure_wounds: {level: 5, kind: heal, range: 60 ft, targets: 6, damage: 3d8, add_modifier: yes}
bless: {level: 1, kind: bless, range: 30 ft, targets: 3, concentration: 10}
fog_cloud: {level: 1, kind: fog, range: 120 ft, concentration: 999}
gust_of_wind: {level: 2, kind: speed, range: 60 ft, speed: 1, needs_sails: yes, save: str, concentration: 10}
control_water: {level: 4, kind: speed, range: 300 ft, speed: 2, stops_turning: yes, save: str, concentration: 999}

# No built-in character has these. They are for a party's casters and for imported monsters.
# Cantrips are as at levels 5 to 10. Only a spell's damage and Naval's conditions are played.
acid_splash: {level: 0, kind: save, range: 60 ft, targets: 2, damage: 2d6, type: acid, save: dex, creatures_only: yes}
chill_touch: {level: 0, kind: ranged, range: 120 ft, damage: 2d8, type: necrotic, creatures_only: yes}
eldritch_blast: {level: 0, kind: ranged, range: 120 ft, times: 2, damage: 1d10, type: force, creatures_only: yes}
poison_spray: {level: 0, kind: save, range: 10 ft, damage: 2d12, type: poison, save: con, creatures_only: yes}
produce_flame: {level: 0, kind: ranged, range: 30 ft, damage: 2d8, type: fire, creatures_only: yes}
ray_of_frost: {level: 0, kind: ranged, range: 60 ft, damage: 2d8, type: cold, creatures_only: yes}
sacred_flame: {level: 0, kind: save, range: 60 ft, damage: 2d8, type: radiant, save: dex, creatures_only: yes}
shocking_grasp: {level: 0, kind: melee, damage: 2d8, type: lightning, creatures_only: yes}
vicious_mockery: {level: 0, kind: save, range: 60 ft, damage: 2d4, type: psychic, save: wis, creatures_only: yes}
guiding_bolt: {level: 1, kind: ranged, range: 120 ft, damage: 4d6, type: radiant, creatures_only: yes}
healing_word: {level: 1, kind: heal, range: 60 ft, damage: 1d4, add_modifier: yes}
inflict_wounds: {level: 1, kind: melee, damage: 3d10, type: necrotic, creatures_only: yes}
thunderwave:
  {level: 1, kind: save, area: {shape: cone, size: 15 ft}, damage: 2d8, type: thunder, save: con, half: yes}
acid_arrow: {level: 2, kind: ranged, range: 90 ft, damage: 4d4, type: acid}
hold_person:
  {level: 2, kind: save, range: 60 ft, save: wis, conditions: incapacitated, rounds: 2, creatures_only: yes}
scorching_ray: {level: 2, kind: ranged, range: 120 ft, times: 3, damage: 2d6, type: fire}
shatter:
  {level: 2, kind: save, range: 60 ft, area: {shape: circle, size: 10 ft}, damage: 3d8, type: thunder,
   save: con, half: yes}
call_lightning:
  {level: 3, kind: save, range: 120 ft, area: {shape: circle, size: 5 ft}, damage: 3d10,
   type: lightning, save: dex, half: yes}
fear:
  {level: 3, kind: save, range: 30 ft, area: {shape: cone, size: 30 ft}, save: wis,
   conditions: frightened, rounds: 2, creatures_only: yes}
blight: {level: 4, kind: save, range: 30 ft, damage: 8d8, type: necrotic, save: con, half: yes, creatures_only: yes}
ice_storm:
  {level: 4, kind: save, range: 300 ft, area: {shape: circle, size: 20 ft}, damage: 4d6, type: cold,
   extra: 2d8, extra_type: bludgeoning, save: dex, half: yes}
flame_strike:
  {level: 5, kind: save, range: 60 ft, area: {shape: circle, size: 10 ft}, damage: 4d6, type: fire,
   extra: 4d6, extra_type: radiant, save: dex, half: yes}
hold_monster:
  {level: 5, kind: save, range: 90 ft, save: wis, conditions: incapacitated, rounds: 2, creatures_only: yes}
chain_lightning: {level: 6, kind: save, range: 150 ft, targets: 4, damage: 10d8, type: lightning, save: dex, half: yes}
disintegrate: {level: 6, kind: save, range: 60 ft, damage: 10d6 + 40, type: force, save: dex}
finger_of_death:
  {level: 7, kind: save, range: 60 ft, damage: 7d8 + 30, type: necrotic, save: con, half: yes, creatures_only: yes}
