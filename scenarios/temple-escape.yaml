# An adventure: one party, several fights. Damage, Wounds and Focus carry over.
name: Temple escape
description: A knight and a padawan fight their way from the archives to a ship.
party: knight-and-padawan   # a bundled party; a file or a list of stat blocks works too
encounters:
  - name: The archives
    enemies: [{use: clone_trooper, count: 7}]
    then: breather          # gives back a little
  - name: The great stair
    enemies:
      - {use: clone_trooper, count: 7, zone: 1, cover: 1}
      - {use: clone_heavy, zone: 2}
    then: rest              # gives back more
  - name: The landing pad
    enemies: [inquisitor, {use: purge_trooper, count: 2}, clone_trooper]
