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
