version: 1
name: Goblins in the mangroves
scale: 15
start_gap: 240-300 ft
stagger: 90 ft
wind: light
weapons:
  junk flinger: {like: ballista, bonus: +4, damage: 3d8, type: bludgeoning, range: 60 ft, long_range: 240 ft}
crews:
  goblins:
    like: sailors
    ac: 15
    hp: 7
    actions: {cutlasses: {bonus: +4, damage: 1d6 + 2}}
ships:
  war raft:
    like: skiff
    length: 30 ft
    size: huge
    crew: 6
    value: 600 gp
    hull: {ac: 11, hp: 110, threshold: 3}
    oar_speed: 3
    deck_tokens: 2
    frontage: 2
    weapons: {junk flinger: 1}
    complement: {sailors: none, goblins: 10}
  keelboat:
    like: caravel
    sail_speed: 2
    oars: {ac: 12, hp: 100}
    oar_speed: 2
    hull: {ac: 15, hp: 200, threshold: 10}
    weapons: {ballista: 3}
red: {class: war raft, count: 6}
blue: {name: Muddy Duchess, class: keelboat, party: [fighter 5, rogue 5, wizard 5]}
