# Speeds are Speed Factors. A broadside weapon's count is for each side.
skiff:
  name: Skiff
  size: large
  length: 20 ft
  crew: 2
  value: 50 gp
  scores: {str: 11, dex: 12, con: 11}
  hull: {ac: 11, hp: 50, threshold: 5}
  oars: {ac: 12, hp: 25}
  oar_speed: 5
  run_over: 1d6
  deck_tokens: 1
  frontage: 1
  shallow_draught: yes
  complement: {sailors: 2}
  posts: [pilot]
caravel:
  name: Caravel
  size: gargantuan
  length: 60 ft
  crew: 10
  value: 5,000 gp
  scores: {str: 16, dex: 10, con: 15}
  hull: {ac: 13, hp: 150, threshold: 10}
  helm: &helm {ac: 18, hp: 50}
  sails: &sails {ac: 12, hp: 100}
  sail_speed: 4
  run_over: 4d10
  deck_tokens: 4
  frontage: 3
  weapons: {ballista: 1}
  complement: {sailors: 10, boarders: 5}
  posts: [captain, pilot, bosun]
galleon:
  name: Galleon
  size: gargantuan
  length: 120 ft
  crew: 30
  value: 10,000 gp
  scores: {str: 20, dex: 7, con: 17}
  hull: {ac: 15, hp: 300, threshold: 15}
  helm: *helm
  sails: *sails
  sail_speed: 3
  run_over: 8d10
  deck_tokens: 10
  frontage: 6
  weapons: {cannon: 4, ballista: 2}
  complement: {sailors: 20, cannon_crew: 10, marines: 10}
  posts: &seven [captain, first mate, pilot, master gunner, shipwright, bosun, surgeon]
warship:
  name: Warship
  size: gargantuan
  length: 90 ft
  crew: 40
  value: 25,000 gp
  scores: {str: 20, dex: 4, con: 20}
  hull: {ac: 15, hp: 500, threshold: 20}
  helm: *helm
  sails: *sails
  oars: {ac: 12, hp: 100}
  ram: {ac: 20, hp: 100, threshold: 10}
  sail_speed: 4
  oar_speed: 3
  ram_bonus: +7
  run_over: 8d10
  deck_tokens: 16
  frontage: 6
  weapons: {cannon: 6, ballista: 2}
  complement: {sailors: 25, cannon_crew: 15, marines: 20, boarders: 10}
  posts: *seven
fort:
  name: Fort
  fort: yes
  size: gargantuan
  length: 60 ft
  crew: 20
  value: 15,000 gp
  scores: {str: 20, dex: 1, con: 20}
  hull: {ac: 17, hp: 400, threshold: 20}
  deck_tokens: 8
  frontage: 3
  weapons: {fort_cannon: 4, fort_ballista: 2}
  complement: {cannon_crew: 20, marines: 10}
  posts: [captain, master gunner]
