# Three sides, each against both others, and heroes who spend Hero Points, Aspects and Exertion.
name: Cantina brawl
description: A deal goes bad just as a patrol walks in.
sides:
  crew: [smuggler, wookiee]
  gang:
    - {use: pirate, count: 5}
    - {use: thug, count: 3}
  patrol:
    - {use: stormtrooper, count: 8, zone: 1}
