combatants:
  battle_droid:
    description: The B1. Cheap, flimsy and a poor shot.
    faction: separatists
    tags: [minion]
    kind: droid
    stats: {wisdom: 1}
    skillsets: {blasters: 2, plating: 1}
    defense: dexterity - 1
    soak: endurance + plating
    boxes: {temporary: 1, critical: 0}
    max_wounds: 0
    weapons: [blaster_rifle]

  super_battle_droid:
    description: The B2. Slow and thickly plated, with blasters in its arm.
    faction: separatists
    tags: [elite]
    kind: droid
    stats: {strength: 4, endurance: 3, wisdom: 1}
    skillsets: {blasters: 3, plating: 1}
    defense: dexterity - 1
    soak: endurance + plating
    armor: 3
    boxes: {temporary: 3, critical: 0}
    max_wounds: 0
    weapons: [wrist_blaster]

  commando_droid:
    description: The BX. Agile, and clever enough to shoot at whoever cannot deflect.
    faction: separatists
    tags: [elite]
    kind: droid
    stats: {strength: 3, dexterity: 4, wisdom: 3}
    skillsets: {blasters: 3, melee: 3, plating: 2}
    defense: dexterity
    soak: endurance + plating
    armor: 1
    boxes: {temporary: 3, critical: 0}
    max_wounds: 0
    weapons: [blaster_rifle, vibroblade]
    tactics: {target: non_deflector}

  droideka:
    description: Rolls in, raises a shield that only a blade gets through, and never stops firing.
    faction: separatists
    tags: [elite]
    kind: droid
    stats: {dexterity: 3, endurance: 3}
    skillsets: {blasters: 4, plating: 2}
    defense: dexterity - 1
    soak: endurance + plating
    armor: 2
    boxes: {temporary: 5, critical: 0}
    max_wounds: 0
    shield: {marks: 6, regrows: 2, lets_through: melee}
    speed: 2
    weapons: [twin_cannons]

  magnaguard:
    description: A bodyguard built to fence with Jedi. It strikes with both ends of its staff.
    faction: separatists
    tags: [elite]
    kind: droid
    stats: {strength: 4, dexterity: 4, endurance: 3, wisdom: 3}
    skillsets: {melee: 3, plating: 2}
    defense: {melee: dexterity + 1, ranged: dexterity}
    soak: endurance + plating
    armor: 2
    boxes: {temporary: 4, critical: 4}
    max_wounds: 0
    actions: 2
    weapons: [electrostaff]

  probe_droid:
    description: A floating spy that blows itself up when it is beaten.
    faction: empire
    tags: [minion]
    kind: droid
    stats: {dexterity: 3, wisdom: 4}
    skillsets: {blasters: 2, plating: 1}
    defense: dexterity
    soak: endurance + plating
    armor: 1
    boxes: {temporary: 2, critical: 0}
    max_wounds: 0
    weapons: [{use: blaster_pistol, built_in: true}]
    triggers:
      - {name: self-destruct, when: falls, to: enemies_here, damage: 4}

  astromech:
    description: Mends other droids, and lends a hand when none needs it.
    faction: republic
    tags: [support]
    kind: droid
    stats: {endurance: 3, intelligence: 4}
    skillsets: {mechanics: 4, plating: 1}
    defense: dexterity - 1
    soak: endurance + plating
    armor: 1
    boxes: {temporary: 3, critical: 1}
    max_wounds: 0
    weapons: [shock_prod]
    tactics:
      actions: [repair, assist]
