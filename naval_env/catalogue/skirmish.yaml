version: 1
name: Among the islands
start_gap: 480-600 ft
stagger: 180 ft
wind: {strength: [light, moderate, strong]}
rules: {raking: on}
terrain:
  - {kind: island, at: AC35-AF37}
  - {kind: island, at: AC22-AF24}
  - {kind: islet, at: AD30}
  - {kind: reef, at: AD38-AE40}
  - {kind: sandbar, at: AD20-AE21}
red:
  - {name: Black Gull, class: galleon, npcs: {class: wizard 5, post: spellcaster}}
  - {name: Red Wake, class: caravel, crew: {archers: 5}, npcs: {class: cleric 5, post: spellcaster}}
blue:
  - {name: Dawn, class: galleon, party: [fighter 5, rogue 5, cleric 5, wizard 5]}
  - {name: Petrel, class: caravel}
