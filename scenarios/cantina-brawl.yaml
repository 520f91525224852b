# Three sides, each against both others, and heroes who spend Hero Points, Aspects and Exertion.
name: Cantina brawl
description: A deal goes bad just as a patrol walks in.
sides:
  crew: [smuggler, wookiee]
  gang:
    - {use: pirate, count: 2}
    - nexu
  patrol:
    - {use: stormtrooper, count: 4, zone: 1}
    - {use: heavy_trooper, count: 4, zone: 1}
