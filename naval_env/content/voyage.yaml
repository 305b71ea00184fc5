# The voyage's switches and house numbers. A scenario changes any of them under `rules:`.
numbers:
  every_action: off           # offer policies every cast and move, as people are offered
  secret_dice_at_table: off   # ask for the DM's secret rolls along with the captain's
  watch_limit: 40
  skill: +5                   # VOYAGE-3
  deckhand: +0                # VOYAGE-28

  storm_below: 3              # VOYAGE-7
  heavy_up_to: 3
  light_up_to: 5
  calm_faces: 3
  calm_repeats: 3
  wind_shifts: 1
  hurricane_up_to: 0          # VOYAGE-11
  storm_lasts_up_to: 1
  heavy_after_up_to: 3

  light_with: 1               # VOYAGE-13
  light_close: 0.5
  heavy_with: 1.5
  heavy_close: 0.75
  rowing: 2

  grounding_damage: 1         # VOYAGE-22
  shelter_damage: 1           # VOYAGE-24
  beaching_margin: 5
  refloat_dc: 12
  storm_warning_dc: 12        # VOYAGE-34
  far_sight_dc: 17
  accident_damage: 2d10       # VOYAGE-41

  monster_up_to: 1            # VOYAGE-35
  hostile_up_to: 3
  flotsam_from: 19
  flotsam_days: 1
  flotsam_repairs: 1
  foe_bonus: +3
  fight_damage: 2
  battle_gap: 600 ft
  battle_rounds: 30
  off_course_hexes: 7

  purse: 500 gp               # VOYAGE-44
  escape_up_to: 1
  hunger: 1
  forage_party: 5             # VOYAGE-47
  island_days: 20
  island_repairs: 6
  food_price: 10 gp           # VOYAGE-46
  repair_price: 5 gp
  good_haggle: 10%            # VOYAGE-47
  great_haggle: 20%

  time_cost: 0.5
  hull_cost: 0.3
  crew_cost: 0.1
  gold_cost: 0.1
  time_out_cost: 0.5

# VOYAGE-5, VOYAGE-44. Any other class takes the row of the one nearest to it in hull.
holds:
  skiff: {damage: 1d10, slots: 1, days: 6, repairs: 2, brig: 0}
  caravel: {damage: 3d10, slots: 6, days: 20, repairs: 6, brig: 0}
  galleon: {damage: 5d10, slots: 16, days: 40, repairs: 12, brig: 6}
  warship: {damage: 5d10, slots: 10, days: 30, repairs: 12, brig: 10}
