# A stat block of your own, someone to protect, and enemies who know whom they came for.
name: Escort the senator
description: Assassins try to get past two Jedi.
combatants:
  senator:
    stats: {charisma: 4, composure: 4}
    skillsets: {blasters: 1, athletics: 1}
    defense: dexterity
    soak: endurance + athletics
    max_wounds: 3
    weapons: [blaster_pistol]
  assassin:
    extends: commando_droid
    tactics: {target: [senator, weakest]}   # preferences, in order
sides:
  escort:
    must_protect: [senator]
    members: [jedi_knight, padawan, senator]
  assassins:
    - {use: assassin, count: 4, zone: 1}
    - {use: assassin, count: 3, zone: 2, arrives: 3, id: backup}
