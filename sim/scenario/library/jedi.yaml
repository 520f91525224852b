combatants:
  youngling:
    description: A child of the Temple with a practice blade, to be kept out of harm's way.
    faction: jedi
    tags: [support]
    stats: {strength: 1, endurance: 1}
    force: {control: 1, sense: 1, resist: 0}
    focus: 2
    skillsets: {lightsabers: 1, athletics: 1}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    boxes: {temporary: 3, critical: 2}
    max_wounds: 0
    stress_boxes: 3
    max_traumas: 0
    weapons: [training_saber]
    powers: all

  padawan:
    description: An apprentice who must spend Focus on every bolt, and soon runs out.
    faction: jedi
    tags: [hero]
    stats: {dexterity: 3}
    force: {control: 2, sense: 1, resist: 1}
    focus: 3
    skillsets: {lightsabers: 2, athletics: 2, telekinesis: 1}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    weapons: [lightsaber]
    powers: all
    tactics: {play: sensible}

  jedi_knight:
    description: Turns two bolts a round with ease. It takes massed fire to bring one down.
    faction: jedi
    tags: [hero]
    stats: {strength: 3, dexterity: 4, endurance: 3, composure: 3, wisdom: 3, willpower: 3}
    force: {control: 3, sense: 2, resist: 2}
    focus: 6
    skillsets: {lightsabers: 3, athletics: 2, telekinesis: 2, medicine: 1}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    weapons: [lightsaber]
    powers: all
    tactics: {play: sensible}

  jedi_guardian:
    description: A Temple sentry, better with the blade than with the Force.
    faction: jedi
    tags: [hero, elite]
    stats: {strength: 3, dexterity: 3, endurance: 3, composure: 3, willpower: 3}
    force: {control: 3, sense: 1, resist: 2}
    focus: 5
    skillsets: {lightsabers: 4, athletics: 1}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    armor: 1
    weapons: [double_saber]
    powers: all
    tactics: {play: sensible}

  jedi_healer:
    description: A gentle knight who patches up friends and steadies their nerves.
    faction: jedi
    tags: [hero, support]
    stats: {dexterity: 3, empathy: 4, composure: 4, intelligence: 4, wisdom: 3, willpower: 3}
    force: {control: 3, sense: 3, resist: 1}
    focus: 7
    skillsets: {lightsabers: 2, athletics: 1, telekinesis: 2, medicine: 4}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    weapons: [lightsaber]
    powers: all
    tactics:
      play: sensible
      actions:
        - {do: power, with: heal, if: marks >= 5 and focus >= 3}
        - {do: power, with: project_wish, if: target.stress >= 6 and not target.is_me and focus >= 3}
        - {do: first_aid, if: target.health <= 40}
        - {do: power, with: leap, if: armed and not can_strike and not knocked_down and nearest_enemy < 99}
        - as_usual

  jedi_shadow:
    description: A hunter of dark siders, whom the living struggle to see at all.
    faction: jedi
    tags: [hero, elite]
    stats: {dexterity: 4, endurance: 3, composure: 3, wisdom: 3, willpower: 3}
    force: {control: 3, sense: 2, resist: 4}
    focus: 6
    skillsets: {lightsabers: 3, athletics: 2, telekinesis: 1}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    weapons: [lightsaber]
    powers: all
    tactics: {play: sensible}

  jedi_master:
    description: Sees the blow before it falls, answers it, and sweeps a squad aside.
    faction: jedi
    tags: [hero, boss]
    stats: {strength: 3, dexterity: 4, endurance: 3, empathy: 3, composure: 4, wisdom: 4, willpower: 4}
    force: {control: 4, sense: 4, resist: 3}
    focus: 9
    skillsets: {lightsabers: 5, athletics: 3, telekinesis: 3, medicine: 2}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    weapons: [lightsaber]
    powers: all
    triggers:
      - {name: counterstroke, when: is_missed, if: weapon.melee, per_round: 1, free_attack: melee}
    tactics: {play: sensible}

  grand_master:
    description: Old, slight and all but untouchable. No number of blasters is enough.
    faction: jedi
    tags: [hero, boss]
    stats: {dexterity: 5, endurance: 3, empathy: 4, composure: 5, wisdom: 5, willpower: 5}
    force: {control: 5, sense: 5, resist: 5}
    focus: 10
    skillsets: {lightsabers: 5, athletics: 3, telekinesis: 5, medicine: 3}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    resist: resist + willpower
    actions: 2
    weapons: [lightsaber]
    powers: all
    tactics: {play: sensible}
