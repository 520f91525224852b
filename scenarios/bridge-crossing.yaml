# Zones, range and cover. The knight leaps across; the padawan has to run.
name: Bridge crossing
description: Troopers are dug in at the far end of a long bridge.
sides:
  jedi: [jedi_knight, padawan]                       # zone 0
  empire:
    - {use: stormtrooper, count: 3, zone: 3, cover: 1}
    - {use: heavy_trooper, count: 5, zone: 3, cover: 2}
    - {use: scout_trooper, count: 4, zone: 4}        # their rifles reach six zones
