combatants:
  thug:
    description: Hired muscle, quick to lose heart.
    faction: underworld
    tags: [minion]
    skillsets: {melee: 1, athletics: 1, intimidation: 1}
    defense: dexterity
    soak: endurance + athletics
    boxes: {temporary: 2, critical: 0}
    max_wounds: 0
    stress_boxes: 2
    max_traumas: 0
    weapons: [vibroblade]

  pirate:
    description: Carries slugs in case of Jedi.
    faction: underworld
    tags: [minion]
    stats: {dexterity: 3}
    skillsets: {blasters: 2, athletics: 1}
    defense: dexterity
    soak: endurance + athletics
    armor: 1
    boxes: {temporary: 2, critical: 0}
    max_wounds: 0
    stress_boxes: 2
    max_traumas: 0
    weapons: [slugthrower]

  smuggler:
    description: Lives on luck and a fast draw.
    faction: underworld
    tags: [hero]
    stats: {dexterity: 3, charisma: 4, composure: 3, wisdom: 3}
    skillsets: {blasters: 5, athletics: 2, mechanics: 2}
    defense: dexterity
    soak: endurance + athletics
    weapons: [blaster_pistol]
    aspects: [shoot_first]
    hero_points: 3
    exertion: true
    bonus: 8
    tactics: {play: sensible}

  wookiee:
    description: A loyal friend, and unwise to anger.
    faction: underworld
    tags: [hero]
    stats: {strength: 5, dexterity: 3, endurance: 4}
    skillsets: {blasters: 3, melee: 3, athletics: 2, mechanics: 3, intimidation: 3}
    defense: dexterity - 1
    soak: endurance + athletics
    max_wounds: 1
    weapons: [bowcaster, fists]
    aspects: [fury]
    hero_points: 2
    tactics: {play: sensible}

  bounty_hunter:
    description: Heavy armor, a jetpack and a weapon for every kind of quarry.
    faction: underworld
    tags: [boss]
    stats: {strength: 3, dexterity: 4, endurance: 3, composure: 4, wisdom: 4}
    skillsets: {blasters: 5, athletics: 2, melee: 3, intimidation: 3}
    defense: dexterity
    soak: endurance + athletics
    armor: 5
    max_wounds: 2
    speed: 2
    actions: 2
    weapons:
      - {use: wrist_rocket, uses: 2, description: "Two rockets, each of which catches two enemies."}
      - {use: flamethrower, if: distance == 0}
      - twin_pistols
      - slugthrower
    tactics: {play: sensible}

  nexu:
    description: A pouncing cat with too many teeth.
    faction: beasts
    tags: [elite]
    stats: {strength: 4, dexterity: 4, endurance: 3, wisdom: 3}
    skillsets: {melee: 3, athletics: 2}
    defense: dexterity
    soak: endurance + athletics
    boxes: {temporary: 4, critical: 1}
    max_wounds: 0
    stress_boxes: 3
    max_traumas: 0
    speed: 2
    weapons: [claws]
    tactics: {target: weakest}

  rancor:
    description: Five metres of hide and hunger, whose every swipe catches two.
    faction: beasts
    tags: [boss]
    stats: {strength: 10, dexterity: 2, endurance: 7, composure: 4}
    skillsets: {melee: 5, athletics: 1, intimidation: 1}
    defense: dexterity - 1
    soak: endurance + athletics
    armor: 3
    boxes: {temporary: 10, critical: 10}
    max_wounds: 0
    stress_boxes: 8
    max_traumas: 0
    actions: 2
    weapons: [roar, {use: claws, damage: 6 + strength, blast: 2}]
    tactics: {play: sensible}
