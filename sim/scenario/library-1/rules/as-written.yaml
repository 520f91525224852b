description: Every switch at its default. Put on top of other rules, it sets their switches back.
pool_cap: 10
wound_penalty: 0
difficulty: 6
ten_hits: 2
ones_cancel: false
trouble_ones: 3
botch: fumble
trouble: exposed
initiative: once
max_rounds: 100
extra_hits_add_damage: false
damage: net
deflect_dots: {blaster: 3, projectile: 4, energy: 5}
deflects_per_round: [0, 0, 2, 4, unlimited]
deflection: free
overreach_cost: 1
focus_limits: dice
recenter_min_dice: 1
recenter_difficulty: 6
wound_erases: [all, 3, 1]
erased_x_leaves: empty
wound_overflow: absorbed
resist_dots: {mind: 1, telekinetic: 2, energy: 3}
unsafe_sabers: false
redirect: "off"
trauma_erases: [all, 3, 1]
third_trauma_breaks: false
recovery:
  breather: {marks: 4, stress: 4, focus: 2}
  rest: {marks: 10, stress: all, focus: all}
  session: {marks: all, stress: all, focus: all}
