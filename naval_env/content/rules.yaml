# Every switch and house number. A scenario changes any of them under `rules:`.
presets:
  fleet:
    start_gap: 300 ft
    officer_turns: fleet
    volley: fleet
    hull_sources: fleet
    crit_effects: off
    ram_style: fleet
    boarding_lock: on
    deck_combat: fleet
    morale_triggers: fleet
    morale_failure: fleet
  duel:
    start_gap: 600 ft
    officer_turns: duel
    volley: duel
    hull_sources: duel
    crit_effects: on
    ram_style: duel
    boarding_lock: off
    deck_combat: duel
    morale_triggers: duel
    morale_failure: duel

numbers:
  raking: off                 # GUN-15
  heroes_hold: on             # MORALE-6
  legendary_actions: on       # MONSTER-8
  proportional_saves: off     # MAGIC-7
  shifting_weather: off       # WEATHER-4
  attack_surrendered: off     # MORALE-14
  control_neutrals: off       # SETUP-2
  limited_sight: off          # captains know only of the enemies that they can see
  sight_range: 450 ft

  round_limit: 30             # SETUP-13
  hold_rounds: 5              # SETUP-11
  monsters_leave_at: 0%       # STORM-35: of their HP. At 0 they fight to the death
  escape_distance: 0 ft       # blue gets away once further than this from red. 0 is never
  creatures_per_token: 5      # GRID-3
  half_cover: 2               # GRID-10
  three_quarters_cover: 5
  artificer_bonus: 0          # SETUP-7
  monster_clearance: 240 ft   # SETUP-5
  neutral_clearance: 360 ft
  boom_ac: 15                 # SETUP-9
  boom_hp: 100
  boom_threshold: 10

  feet_per_speed_factor: 30   # MOVE-1
  unhelmed_penalty: 1         # MOVE-7
  difficult_cost: 2           # MOVE-5
  light_wind: {astern: 0, abeam: -1, ahead: -2}      # WEATHER-2
  moderate_wind: {astern: +1, abeam: 0, ahead: -2}
  strong_wind: {astern: +2, abeam: +1, ahead: -2}
  weak_current: 0             # WEATHER-3
  moderate_current: 1
  strong_current: 2

  damage_per_casualty: 25     # GUN-11
  rake_multiplier: 1.5        # GUN-15
  splinter_dc: 12             # GUN-12
  splinter_damage: 2d6
  fire_dc: 15                 # GUN-13
  fire_damage: 2d6
  ram_run: 60 ft              # RAM-1

  approach_dc: 10             # BOARD-2
  evading_dc: 15
  grapple_lines: 2            # BOARD-6
  cut_loose_dc: 13
  cross_dc: 10                # BOARD-7
  foul_crossing: 2
  spare_unit_slots: 2         # CREW-13
  charge_deck: 90 ft          # CREW-9
  swim_speed: 15 ft           # CREW-22
  command_range: 60 ft        # CREW-23
  command_bonus: 1

  inspire_dc: 10              # OFFICER-3
  troubled_inspire_dc: 15
  helm_dc: 10                 # OFFICER-4
  tight_turn_dc: 15
  strong_wind_helm: 2
  weak_spot_dc: 15            # OFFICER-5
  weak_spot_range: 800 ft
  rally_dc: 15                # OFFICER-7
  repair_dc: 15               # OFFICER-8
  repair_kits: 6
  repair_amount: 2d8
  fight_fire_dc: 10           # OFFICER-9
  steady_dc: 15               # OFFICER-11
  set_against_range: 180 ft   # OFFICER-12
  set_against_bonus: 5
  dressing_dc: 10             # OFFICER-13
  dressings: 6
  dressing_amount: 1d8 + 2

  monster_speed_factor: 2     # MONSTER-2
  max_dive: 2                 # MONSTER-3
  monster_boarding_dc: 15     # MONSTER-5

  morale_dc: 15               # MORALE-1
  last_token_dc: 20           # MORALE-5
  superior_ratio: 1.5         # MORALE-4
  outnumbered_ratio: 1.5      # MORALE-2, MORALE-5
  rout_turns: 3               # MORALE-10

  fog_sight: 60 ft            # WEATHER-6
  debris_dc: 10               # WEATHER-8
  debris_damage: 2d6
  reef_dc: 15
  reef_damage: 4d10
  sandbar_dc: 13
  refloat_dc: 13
  whirlpool_dc: 15            # WEATHER-9
  whirlpool_damage: 2d10

  winner_recovers: 50%        # AFTER-1
  loser_recovers: 25%
  repair_cost: 20             # AFTER-2
  prize_salvage: 50%          # AFTER-3
  wreck_salvage: 10%
