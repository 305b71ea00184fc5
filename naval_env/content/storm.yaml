# Every number in a storm. A scenario changes any of them under `rules:`.
# The switches `running`, `orders`, `efforts` and `jettison` follow its `additions:`.
gale_segments: 1              # STORM-2
tempest_segments: 2
subsiding_segments: 1
mild_hours: 1                 # STORM-1
standard_hours: 4
ferocious_hours: 8
officer_modifier: +5          # STORM-4

partial_threshold: 70         # STORM-7
success_threshold: 105
great_threshold: 140
tempest_shift: 35             # STORM-8
severity_shift: 35            # STORM-9
empty_station_shift: 0        # STORM-10
extra_complications: 0
subsiding_dc_drop: 0

great_quality: 1d4            # STORM-11
partial_damage: 4d10          # STORM-12
partial_quality: 1
disaster_damage: 10d10        # STORM-13
disaster_quality: 2
disaster_crew: 1d4
portent_chance: 0%            # STORM-44

warning_hours: 1d4            # STORM-19
most_preparation: 4           # STORM-20
runs_needed: 2                # STORM-24
run_distance: 1
hold: {bonus: 0, distance: 1} # STORM-25
heave_to: {bonus: +10, distance: 0}
press: {bonus: -10, distance: 2}
efforts_each: 1               # STORM-26
effort_bonus: 5
jettison_cargo: 25%
jettison_bonus: 10

dc:
  skies: 10                   # STORM-18
  winds: 10
  omens: 12
  batten_down: 13             # STORM-21
  strike_sails: 12
  secure_helm: 14
  check_stores: 11
  run: 15                     # STORM-24
  rigging: 13                 # STORM-27 to 37
  wave: 12
  rail: 10
  water: 13
  flotsam: 14
  mast: 16
  squall_command: 15
  squall_helm: 15
  fire: 14
  panic: 16
  lost: 16
  debris: 13
rigging_damage: 2d10          # STORM-27
rail_die: 4                   # STORM-42
water_damage: 1d6             # STORM-29
flotsam_damage: 3d6           # STORM-30
mast_damage: 8d10             # STORM-31
squall_damage: 6d10           # STORM-32
fire_damage: 2d6              # STORM-33
fire_spreads: 3               # STORM-43
fire_rounds: 10
panic_quality: 1d4            # STORM-34
monster_damage: 4d10          # STORM-35
monster_gap: 240 ft
monster_rounds: 5
monster_leaves_at: 50%
lost_miles: 1d4               # STORM-36, in hundreds
lost_distance: 0.25           # STORM-44
debris_hull_damage: 1d6       # STORM-37
debris_component_damage: 1d4
spoiled_cargo: 25%            # STORM-38
lost_item: 10%                # STORM-44
wounded_crew: 1d6             # STORM-39
wounded_days: 1d4

reward: {hull: 0.4, components: 0.1, crew: 0.2, cargo: 0.3}
