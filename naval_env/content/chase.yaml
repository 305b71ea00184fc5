# The chase's house numbers. A scenario changes any of them under `rules:`.
round_limit: 30
firing_penalty: 1       # CHASE-8: speed dice
short_range: 90 ft      # CHASE-11: how far apart the ships count as
medium_range: 180 ft
long_range: 450 ft

# The pursuer's reward, in hundredths. The quarry's is its negative.
catch_reward: 100
sinking_reward: 30
escape_reward: -50
defeat_reward: -100
both_sunk_reward: 0
