# A party and its enemies that use nothing from the library, so that retuning the library moves no pin.
name: Pinned crew
weapons:
  long_gun: {attack: dexterity + shooting, damage: 8, type: blaster}
  short_blade: {attack: dexterity + fencing, damage: 4 + strength, type: melee}
combatants:
  captain:
    stats: {dexterity: 3, endurance: 3}
    skillsets: {shooting: 3, fencing: 2}
    defense: dexterity
    soak: endurance + fencing
    weapons: [long_gun]
  pirate:
    skillsets: {fencing: 2}
    defense: dexterity
    soak: endurance + fencing
    boxes: {temporary: 2, critical: 0}
    weapons: [short_blade]
  gunner: {extends: pirate, skillsets: {shooting: 2}, weapons: [long_gun]}
roster: [{use: captain, count: 2}]
