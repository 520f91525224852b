combatants:
  stormtrooper:
    description: White armor and fair aim, dangerous in numbers.
    faction: empire
    tags: [minion]
    skillsets: {blasters: 3, athletics: 1}
    defense: dexterity
    soak: endurance + athletics
    armor: 2
    boxes: {temporary: 2, critical: 0}
    max_wounds: 0
    stress_boxes: 2
    max_traumas: 0
    weapons: [blaster_rifle]

  scout_trooper:
    description: Lightly armored, quick, and deadly from far off.
    faction: empire
    tags: [minion]
    stats: {dexterity: 3, wisdom: 3}
    skillsets: {blasters: 3, athletics: 1}
    defense: dexterity
    soak: endurance + athletics
    armor: 1
    boxes: {temporary: 2, critical: 0}
    max_wounds: 0
    stress_boxes: 2
    max_traumas: 0
    speed: 2
    weapons: [sniper_rifle]

  heavy_trooper:
    description: Fills a corridor with repeater fire.
    faction: empire
    tags: [elite]
    stats: {strength: 3, endurance: 3}
    skillsets: {blasters: 3, athletics: 1}
    defense: dexterity
    soak: endurance + athletics
    armor: 3
    boxes: {temporary: 3, critical: 0}
    max_wounds: 0
    stress_boxes: 3
    max_traumas: 0
    weapons: [heavy_repeater]

  flame_trooper:
    description: Walks up close, where a saber is little help against the fire.
    faction: empire
    tags: [elite]
    stats: {endurance: 3}
    skillsets: {blasters: 3, athletics: 1}
    defense: dexterity
    soak: endurance + athletics
    armor: 2
    boxes: {temporary: 3, critical: 0}
    max_wounds: 0
    stress_boxes: 3
    max_traumas: 0
    weapons: [flamethrower, blaster_pistol]

  death_trooper:
    description: A bodyguard in black who finishes off the weakest first.
    faction: empire
    tags: [elite]
    stats: {strength: 3, dexterity: 4, endurance: 3, composure: 4, wisdom: 3}
    skillsets: {blasters: 4, athletics: 2}
    defense: dexterity
    soak: endurance + athletics
    armor: 3
    boxes: {temporary: 3, critical: 1}
    max_wounds: 0
    stress_boxes: 5
    max_traumas: 0
    weapons: [frag_grenade, blaster_rifle]
    tactics: {target: weakest}

  purge_trooper:
    description: Trained to meet a Jedi hand to hand, where nothing can be deflected.
    faction: empire
    tags: [elite]
    stats: {strength: 3, dexterity: 3, endurance: 3, composure: 3}
    skillsets: {melee: 4, athletics: 2}
    defense: {melee: dexterity + 2, ranged: dexterity}
    soak: endurance + athletics
    armor: 2
    boxes: {temporary: 3, critical: 2}
    max_wounds: 0
    stress_boxes: 4
    max_traumas: 0
    weapons: [electrostaff]
    tactics: {target: force_user}

  imperial_officer:
    description: While the officer stands, allies in the same zone attack with one more die.
    faction: empire
    tags: [support]
    stats: {charisma: 3, composure: 3, intelligence: 3, wisdom: 3}
    skillsets: {blasters: 2, athletics: 1, intimidation: 3}
    defense: dexterity
    soak: endurance + athletics
    boxes: {temporary: 3, critical: 0}
    max_wounds: 0
    stress_boxes: 3
    max_traumas: 0
    weapons: [blaster_pistol]
    triggers:
      - {name: orders, when: round_starts, to: allies_here, start: {rolls: attack, dice: +1}, lasts: 1, sustained: true}
