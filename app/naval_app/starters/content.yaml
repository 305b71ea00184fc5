# Your table's own material. A scenario uses it with a line such as 'content: party.yaml'. Change
# or delete any entry. 'like' starts from another definition, so give only what differs.
# docs/scenarios.md has every key.
version: 1

characters:                              # in a scenario: party: [mira, {class: tor, post: captain}]
  mira:
    name: Mira
    ac: 13
    hp: 32
    modifiers: {dex: +3, con: +2, int: +4}
    saves: {int: +7, wis: +4}            # the others are the modifiers
    skills: {investigation: +7}
    actions:
      dagger: {bonus: +6, damage: 1d4 + 3, type: piercing}
    casting:
      modifier: +4
      attack: +7
      dc: 15
      slots: [4, 3, 2]                   # by level, from 1st
      spells: [fire bolt, shatter, fireball, brine lance]
  tor:
    like: fighter 5
    name: Tor
    ac: 19
    hp: 52
    actions:
      longsword: none                    # 'none' takes an inherited key away
      greataxe: {times: 2, bonus: +7, damage: 1d12 + 4, type: slashing}

spells:
  brine lance: {level: 2, kind: ranged, range: 120 ft, damage: 4d8, type: cold}

weapons:
  carronade: {like: cannon, damage: 6d10, range: 90 ft, long_range: 300 ft}

crews:                                   # one creature of the crew
  pirates: {like: sailors, hp: 16, actions: {cutlasses: {bonus: +4}}}

ships:                                   # in a scenario: class: sloop
  sloop:
    like: caravel
    name: Sloop
    sail_speed: 5                        # each point is 30 ft a round
    hull: {hp: 120}
    weapons: {carronade: 2}              # on each side
    complement: {sailors: none, pirates: 15}

monsters:                                # or run 'naval import' on a stat block
  reef wyrm:
    size: huge
    ac: 14
    hp: 120
    swim: 50 ft
    actions:
      bite: {times: 2, bonus: +8, damage: 3d10 + 5, type: piercing}
      spit: {kind: save, recharge: 5-6, range: 60 ft, save: dex, dc: 15, half: yes,
             area: {shape: line, size: 60 ft}, damage: 6d8, type: acid}

# House numbers for every scenario that uses this file. docs/rules/ has them all.
# rules: {raking: on, morale_dc: 13}
# storm_rules: {gale_segments: 1}
# chase_rules: {round_limit: 12}
# voyage_rules: {skill: 4}
