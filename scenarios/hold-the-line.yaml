# An objective, and reinforcements. The clones need only last until the gunships come.
name: Hold the line
description: A clone squad must hold for six rounds against wave after wave.
sides:
  clones:
    hold_out: 6
    members:
      - {use: clone_trooper, count: 4, cover: 1}
      - {use: clone_heavy, cover: 1}
      - {use: clone_medic, cover: 1}
  droids:
    - {use: battle_droid, count: 8, zone: 2}
    - {use: battle_droid, count: 8, zone: 3, arrives: 3, id: second_wave}   # an id tells entries apart
    - {use: super_battle_droid, count: 3, zone: 2, arrives: 4}
