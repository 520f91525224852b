# House rules written in the file, an enemy to fell, and a trigger that calls for help.
name: Night raid
description: Commandos go after a garrison's commander in the dark.
rules:
  modifiers:
    - {name: darkness, rolls: [attack], if: distance > 0, difficulty: +1}
combatants:
  commander:
    extends: imperial_officer
    description: Calls the guards as soon as he is hurt.
    armor: 4
    boxes: {temporary: 5, critical: 3}
    triggers:
      - {name: alarm, when: takes_marks, once: true, bring: guards}
sides:
  raiders:
    must_fell: [commander]   # the rest need not be beaten
    members:
      - {use: clone_commando, count: 2}
  garrison:
    - {use: commander, zone: 2, cover: 1, surprised: true}
    - {use: stormtrooper, count: 4, zone: 2, surprised: true}
    - {use: death_trooper, count: 2, zone: 2, arrives: called, id: guards}
