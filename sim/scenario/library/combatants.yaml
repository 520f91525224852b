weapons:
  lightsaber: {attack: dexterity + lightsabers, damage: 8 + strength, type: melee, saber: true, pierce: 2}
  blaster_rifle: {attack: dexterity + blasters, damage: 8, type: blaster}
combatants:
  jedi_knight:
    stats: {strength: 3, dexterity: 3, endurance: 3, wisdom: 3}
    force: {control: 3, sense: 2, resist: 2}
    focus: 6
    skillsets: {lightsabers: 3, athletics: 2, medicine: 1, mechanics: 1, intimidation: 1}
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    weapons: [lightsaber]
    powers: all
  padawan: {extends: jedi_knight, force: {control: 2}}
  stormtrooper:
    skillsets: {blasters: 3, athletics: 1, melee: 1}
    armor: 2
    defense: dexterity
    soak: endurance + athletics
    boxes: {temporary: 2, critical: 0}
    weapons: [blaster_rifle]
