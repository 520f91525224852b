combatants:
  clone_trooper:
    description: Bred and drilled for war, and a far better shot than any droid.
    faction: republic
    tags: [minion]
    stats: {dexterity: 3, composure: 3}
    skillsets: {blasters: 4, athletics: 1}
    defense: dexterity
    soak: endurance + athletics
    armor: 2
    boxes: {temporary: 2, critical: 0}
    max_wounds: 0
    stress_boxes: 3
    max_traumas: 0
    weapons: [blaster_rifle]

  clone_heavy:
    description: Carries a repeater whose fire only a master turns with ease.
    faction: republic
    tags: [elite]
    stats: {strength: 3, dexterity: 3, endurance: 3, composure: 3}
    skillsets: {blasters: 3, athletics: 1}
    defense: dexterity - 1
    soak: endurance + athletics
    armor: 2
    boxes: {temporary: 3, critical: 0}
    max_wounds: 0
    stress_boxes: 3
    max_traumas: 0
    weapons: [heavy_repeater]

  clone_medic:
    description: Shoots until a brother needs patching up.
    faction: republic
    tags: [support]
    stats: {dexterity: 3, composure: 3, intelligence: 3}
    skillsets: {blasters: 2, athletics: 1, medicine: 4}
    defense: dexterity
    soak: endurance + athletics
    armor: 2
    boxes: {temporary: 3, critical: 0}
    max_wounds: 0
    stress_boxes: 3
    max_traumas: 0
    weapons: [blaster_pistol]
    tactics:
      actions:
        - {do: first_aid, if: target.marks >= 4}

  clone_commando:
    description: Opens with a grenade, and keeps an ion blaster for droids.
    faction: republic
    tags: [elite, hero]
    stats: {strength: 3, dexterity: 4, endurance: 3, composure: 3, wisdom: 3}
    skillsets: {blasters: 4, athletics: 2, melee: 2}
    defense: dexterity
    soak: endurance + athletics
    armor: 3
    boxes: {temporary: 4, critical: 2}
    max_wounds: 0
    stress_boxes: 5
    max_traumas: 0
    weapons: [frag_grenade, ion_blaster, blaster_rifle]

  clone_captain:
    description: Leads from the front with a pistol in each hand.
    faction: republic
    tags: [elite, hero]
    stats: {dexterity: 4, endurance: 3, charisma: 3, composure: 4, wisdom: 3}
    skillsets: {blasters: 4, athletics: 2}
    defense: dexterity
    soak: endurance + athletics
    armor: 2
    max_wounds: 1
    weapons: [twin_pistols]
    aspects: [born_leader]
    hero_points: 2
