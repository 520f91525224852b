# The Force at four dots. Replay a fight to see powers used, resisted and paid for.
name: Clash of masters
description: A Jedi master confronts a Sith lord and his guard.
combatants:
  jedi_master: {extends: jedi_master, hero_points: 4}
sides:
  jedi: [jedi_master]
  sith:
    - {use: sith_lord, zone: 2}
    - {use: purge_trooper, zone: 1}
