# Stress, and a power of your own. Those whose Stress track fills take a Trauma, or succumb.
name: Dark temple
description: Something in the ruin attacks the mind, and the clones feel every loss.
rules: morale   # a bundled rule set: Stress when an ally falls
powers:
  whispers:
    dots: {sense: 3}
    kind: mind
    pool: sense + intimidation
    reach: 3
    blast: 3
    effect: {gain: {stress: margin + 1}}
combatants:
  spectre:
    stats: {dexterity: 4, endurance: 4, composure: 5}
    force: {sense: 4}
    focus: 10
    skillsets: {intimidation: 5, athletics: 2}
    defense: dexterity
    soak: endurance + athletics
    max_wounds: 0
    powers: [whispers]
  sith_acolyte: {extends: sith_acolyte, max_wounds: 0}   # falls at the first full track
sides:
  expedition:
    - padawan
    - {use: clone_trooper, count: 6}
  ruin:
    - {use: spectre, zone: 1}
    - sith_acolyte
