# A boss with two phases. `holotable library sith` shows the trigger that starts the second.
name: Sith duel
description: Two Jedi corner a Sith, who fights twice as fast once Wounded.
combatants:
  sith:
    extends: sith          # the library's, with these changes
    armor: 6
    stats: {strength: 5, dexterity: 5}
    tactics: {target: weakest}
sides:
  jedi: [jedi_knight, padawan]
  sith: [sith]
