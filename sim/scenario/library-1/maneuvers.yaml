# What anyone can try, by naming it in `tactics.actions`.
maneuvers:
  assist:
    description: Lend an ally two dice on its next attack, power or skill roll.
    aim: ally
    reach: 1
    if: not target.is_me and target.armed
    effect: {start: {rolls: [attack, power, skill], dice: +2, once: true}, lasts: 2}
  repair:
    description: Each hit erases a mark from a droid.
    aim: ally
    only: droid
    pool: intelligence + mechanics
    if: target.marks > 0
    effect: {lose: {marks: hits}}
  first_aid:
    description: Each hit erases a mark from someone alive. A kit has three doses.
    aim: ally
    only: living
    uses: 3
    pool: intelligence + medicine
    if: target.marks > 0
    effect: {lose: {marks: hits}}
  take_cover:
    description: Gain a step of cover, until you move.
    if: cover < 2 and enemies > enemies_here
    effect: {gain: {cover: 1}}
  intimidate:
    description: Each hit that the target's resolve leaves is a mark of Stress.
    aim: enemy
    only: living
    reach: 1
    pool: charisma + intimidation
    against: resolve
    effect: {gain: {stress: margin}}
