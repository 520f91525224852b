# Written for format 1. Never edit the files in this folder: every later release must open them as they are.
format: 1
name: Stored scenario
description: Uses most keys, and nothing from the library.
include: [party.yaml]
rules: [rules.yaml, {max_rounds: 12}]
weapons:
  carbine: {description: Short., attack: dexterity + blasters, damage: 7, type: blaster, range: 2, shots: 2}
  grenade: {extends: carbine, type: energy, shots: 1, blast: 3, uses: 2, difficulty: 7, min_damage: 1, if: distance > 0}
  ion_claw: {attack: 4, type: melee, built_in: true, only: droid, effect: {status: stunned, lasts: 1}}
  howl: {attack: charisma, damage: 3, type: energy, harms: stress}
maneuvers:
  take_cover: {if: cover < 1, effect: {gain: {cover: 1}}}
combatants:
  guard:
    description: A sentry.
    faction: empire
    tags: [minion]
    skillsets: {blasters: 3, athletics: 1}
    defense: {melee: dexterity, ranged: dexterity + 1}
    soak: endurance + athletics
    armor: 2
    boxes: {temporary: 2, critical: 0}
    max_wounds: 0
    stress_boxes: 3
    max_traumas: 0
    weapons: [carbine, {use: grenade, damage: 6}]
    tactics:
      target: [kara, weakest]
      actions: [take_cover, {do: flee, if: allies_down >= 3}, {do: attack, with: grenade, target: nearest}]
  walker:
    extends: guard
    kind: droid
    speed: 2
    actions: 2
    shield: {marks: 4, regrows: 2, lets_through: [melee]}
    weapons: [ion_claw, howl, carbine]
    rules: {botch: none}
    modifiers: [{name: Low profile, rolls: attack, against: true, if: distance > 1, difficulty: +1}]
    triggers:
      - {name: Alarm, when: takes_marks, once: true, bring: reserve, set: {speed: 1}}
      - {when: falls, after: 1, to: zone, damage: 3, also: {to: allies, gain: {stress: 1}}}
    tactics: {actions: []}
sides:
  empire:
    members:
      - {use: guard, count: 2, zone: 2, cover: 1, surprised: true}
      - {use: guard, id: late, zone: 3, arrives: 2}
      - {use: guard, id: reserve, arrives: called}
      - walker
    must_fell: [kara]
    hold_out: 10
    rules: {trouble: none}
  rebels:
    members: [kara, {use: squire, count: 2}]
    must_protect: kara
party: rebels
