# Officers, by post, and generic characters built on the SRD 5.1 classes.
officer:
  ac: 13
  hp: 27
  modifiers: {dex: +2}
  other_modifiers: +1
  other_skills: +1
  actions:
    cutlass: {bonus: +4, damage: 1d6 + 2, type: slashing}
captain:
  like: officer
  ac: 15
  hp: 65
  modifiers: {cha: +3}
  skills: {persuasion: +5, investigation: +3}
  actions:
    cutlass: {times: 2, bonus: +5, damage: 1d6 + 3}
first_mate:
  like: officer
  hp: 39
  modifiers: {cha: +2}
  skills: {intimidation: +4, investigation: +3, athletics: +4}
pilot:
  like: officer
  modifiers: {dex: +3}
  skills: {water_vehicles: +5, athletics: +3}
master_gunner: {like: officer}
shipwright:
  like: officer
  skills: {investigation: +5, carpenters_tools: +5, athletics: +3}
bosun:
  like: officer
  hp: 32
  skills: {carpenters_tools: +4, athletics: +4}
surgeon:
  like: officer
  skills: {medicine: +5}

fighter_5:
  name: fighter
  ac: 18
  hp: 44
  other_modifiers: +1
  saves: {str: +7, con: +5}
  skills: {athletics: +7}
  other_skills: +1
  actions:
    longsword: {times: 2, bonus: +7, damage: 1d8 + 6, type: slashing}
    longbow: {kind: ranged, times: 2, bonus: +4, damage: 1d8 + 1, type: piercing, range: 150, long_range: 600}
fighter_10:
  like: fighter_5
  name: fighter
  ac: 20
  hp: 84
  saves: {str: +9, con: +6}
  skills: {athletics: +9}
  actions:
    longsword: {bonus: +9, damage: 1d8 + 7}
    longbow: {bonus: +5}
rogue_5:
  name: rogue
  ac: 16
  hp: 38
  modifiers: {dex: +4}
  other_modifiers: +1
  saves: {str: 0, dex: +7, con: +2}
  skills: {acrobatics: +10, sleight_of_hand: +10}
  other_skills: +1
  sneak_attack: 3d6
  actions:
    rapier: {bonus: +7, damage: 1d8 + 4, type: piercing}
    shortbow: {kind: ranged, bonus: +7, damage: 1d6 + 4, type: piercing, range: 80, long_range: 320}
rogue_10:
  like: rogue_5
  name: rogue
  ac: 17
  hp: 73
  modifiers: {dex: +5}
  saves: {dex: +9}
  skills: {acrobatics: +13, sleight_of_hand: +13}
  sneak_attack: 5d6
  actions:
    rapier: {bonus: +9, damage: 1d8 + 5}
    shortbow: {bonus: +9, damage: 1d6 + 5}
cleric_5:
  name: cleric
  ac: 18
  hp: 38
  modifiers: {dex: 0}
  other_modifiers: +1
  saves: {str: +2, con: +2, wis: +7}
  skills: {athletics: +2}
  other_skills: +1
  actions:
    mace: {bonus: +5, damage: 1d6 + 2, type: bludgeoning}
    crossbow: {kind: ranged, bonus: +3, damage: 1d8, type: piercing, range: 80, long_range: 320}
  casting:
    modifier: +4
    attack: +7
    dc: 15
    slots: [4, 3, 2]
    spells: [mending, cure wounds, bless, control water, mass cure wounds]
cleric_10:
  like: cleric_5
  name: cleric
  hp: 73
  saves: {wis: +9}
  actions:
    mace: {bonus: +6, damage: 2d8 + 2}
    crossbow: {bonus: +4}
  casting: &tenth {modifier: +5, attack: +9, dc: 17, slots: [4, 3, 3, 3, 2]}
wizard_5:
  name: wizard
  ac: 12
  hp: 32
  modifiers: {dex: +2}
  other_modifiers: +1
  saves: {str: -1, con: +2, wis: +4}
  skills: {acrobatics: +2, sleight_of_hand: +2}
  other_skills: +1
  actions:
    dagger: {bonus: +5, damage: 1d4 + 2, type: piercing}
  casting:
    modifier: +4
    attack: +7
    dc: 15
    slots: [4, 3, 2]
    spells: [fire bolt, mending, magic missile, burning hands, fog cloud, gust of wind, fireball,
             lightning bolt, control water, cone of cold]
wizard_10:
  like: wizard_5
  name: wizard
  hp: 62
  saves: {wis: +5}
  actions:
    dagger: {bonus: +6}
  casting: *tenth
spellcaster: {like: wizard_5}
