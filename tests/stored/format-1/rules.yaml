format: 1
name: Stored house rules
description: Every switch, away from its default.
pool_cap: 9
wound_penalty: 1
difficulty: 5
ten_hits: 1
ones_cancel: true
trouble_ones: 4
botch: self_harm
trouble: none
initiative: each_round
max_rounds: 30
extra_hits_add_damage: true
damage: gross
deflect_dots: {blaster: 2, projectile: 3, energy: 4}
deflects_per_round: [0, 1, 2, 3, unlimited]
deflection: rolled
overreach_cost: 2
focus_limits: dice_and_rating
recenter_min_dice: 2
recenter_difficulty: 7
wound_erases: [all, 2, 0]
erased_x_leaves: slash
wound_overflow: carries
resist_dots: {mind: 2, telekinetic: 3, energy: 4}
unsafe_sabers: true
redirect: 3
trauma_erases: [4, 2, 1]
third_trauma_breaks: true
recovery: {breather: {marks: 2, stress: 1, focus: 1}, rest: {marks: all}, session: {focus: 5}}
modifiers:
  - {name: Fog, rolls: [attack, damage], who: enemies, if: round < 3, dice: -1, reroll: 1, explode: true}
  - {rolls: soak, auto_hits: armor / 2, dice: -armor}
triggers:
  - {when: [hit, deflection], who: party, if: margin >= 4, times: 3, per_round: 1, roll: willpower, gain: {focus: 1}}
