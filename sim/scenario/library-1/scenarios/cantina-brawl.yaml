# Three sides, each against both others, and heroes who spend Hero Points, Aspects and Exertion.
name: Cantina brawl
description: A deal goes bad just as a patrol walks in.
sides:
  crew: [smuggler, wookiee]
  gang:
    - {use: pirate, count: 2}
    - {use: nexu, count: 2}
  patrol:
    - {use: stormtrooper, count: 3, zone: 1}
    - {use: heavy_trooper, count: 3, zone: 1}
