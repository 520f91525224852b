# A weapon of your own, with a fuse: the charge sticks, and goes off a round later.
name: Rancor pit
description: Two padawans, one stolen charge and a very large animal.
weapons:
  mining_charge:
    attack: dexterity + athletics
    type: energy
    range: 2
    uses: 1
    effect: {damage: 16, after: 1}   # add `to: zone` and it burns friends too
combatants:
  sapper:
    extends: padawan
    weapons: [mining_charge, lightsaber]   # the first that can be used
  old_rancor:
    extends: rancor
    stats: {endurance: 6}
sides:
  padawans: [sapper, padawan]
  pit:
    - {use: old_rancor, zone: 2}
