# Shields and ion weapons. A droideka's shield grows back each round, but lets a blade through.
name: Destroyers
description: A strike team meets droidekas in a corridor.
sides:
  republic: [jedi_knight, clone_captain, clone_commando, clone_medic]
  droids:
    - {use: droideka, count: 6, zone: 2}
