# The basics: two sides, made of stat blocks from the library.
name: Hangar ambush
description: A knight and a padawan are caught between troopers and salvaged droids.
sides:
  jedi: [jedi_knight, padawan]   # the first side is the party
  empire:
    - {use: stormtrooper, count: 6}
    - {use: battle_droid, count: 5}
    - {use: droideka, count: 3}
