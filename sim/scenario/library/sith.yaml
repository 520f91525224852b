combatants:
  sith_acolyte:
    description: All anger and little training. A padawan's dark rival.
    faction: sith
    tags: [elite, boss]
    stats: {strength: 3, dexterity: 3}
    force: {control: 2, sense: 1, resist: 1}
    focus: 3
    skillsets: {lightsabers: 2, athletics: 2, telekinesis: 1, intimidation: 1}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    max_wounds: 2
    stress_boxes: 4
    max_traumas: 0
    weapons: [lightsaber]
    powers: all
    tactics: {play: sensible}

  inquisitor:
    description: A fallen Jedi who now hunts the others, apprentices first.
    faction: empire
    tags: [elite, boss]
    stats: {strength: 3, dexterity: 4, endurance: 3, composure: 3, wisdom: 3, willpower: 3}
    force: {control: 3, sense: 3, resist: 1}
    focus: 5
    skillsets: {lightsabers: 3, athletics: 2, telekinesis: 2, intimidation: 3}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    armor: 1
    max_wounds: 1
    weapons: [double_saber]
    powers: all
    tactics: {play: sensible, target: [force_user, weakest]}

  sith:
    description: A duelist whose first Wound only lets the rage out.
    faction: sith
    tags: [boss]
    stats: {strength: 4, dexterity: 4, endurance: 3, composure: 3, wisdom: 3, willpower: 3}
    force: {control: 3, sense: 2, resist: 2}
    focus: 6
    skillsets: {lightsabers: 4, athletics: 2, telekinesis: 2, intimidation: 3}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    max_wounds: 1
    weapons: [lightsaber]
    powers: all
    triggers:
      - {name: second phase, when: wounded, once: true, set: {actions: 2}, gain: {focus: 4}}
    tactics: {play: sensible}

  sith_lord:
    description: A master of the dark side. One knight alone should run.
    faction: sith
    tags: [boss]
    stats: {dexterity: 4, endurance: 3, charisma: 4, composure: 4, wisdom: 4, willpower: 5}
    force: {control: 4, sense: 4, resist: 3}
    focus: 9
    skillsets: {lightsabers: 3, athletics: 2, telekinesis: 3, intimidation: 5}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    max_wounds: 2
    actions: 2
    weapons: [lightsaber]
    powers: all
    tactics: {play: sensible}
