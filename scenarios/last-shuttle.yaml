# A zone to get to, allies whose fall is no cost, and a sheet that already has marks on it.
name: Last shuttle
description: A hurt crew runs for the ramp while a few clones hold the landing field.
sides:
  crew:
    must_reach: 8   # all but the allies must get there
    members:
      - {use: smuggler, start: {marks: 6, wounds: 1}}
      - wookiee
      - {use: clone_trooper, count: 3, zone: 2, cover: 1, ally: true}
  empire:
    - {use: stormtrooper, count: 7, zone: 4}
    - {use: death_trooper, count: 3, zone: 6, arrives: 2, id: second_wave}
