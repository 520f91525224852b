# The shortest kind of file. Try: holotable sweep first-mission --vary sides.droids.battle_droid.count=4..10
name: First mission
description: A padawan alone meets a droid patrol.
sides:
  jedi: [padawan]
  droids:
    - {use: battle_droid, count: 7}
