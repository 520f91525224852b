# The Force at four dots. Replay a fight to see powers used, resisted and paid for.
name: Clash of masters
description: A Jedi master confronts a Sith lord and his guard.
sides:
  jedi: [jedi_master]
  sith:
    - {use: sith_lord, zone: 2}
    - {use: stormtrooper, zone: 1}
