format: 1
name: Stored adventure
description: Two fights.
party: party.yaml
rules: rules.yaml
combatants:
  thug: {soak: endurance + athletics, boxes: {temporary: 1, critical: 0}, weapons: [{use: blade, damage: 3}]}
encounters:
  - name: The gate
    description: An ambush.
    party: {zone: 1, cover: 1, surprised: true, hold_out: 6}
    enemies: [{use: thug, count: 3}]
    then: breather
  - name: The hall
    rules: {difficulty: 7}
    enemies: {members: [thug], must_fell: kara}
    then: session
    mends: true
