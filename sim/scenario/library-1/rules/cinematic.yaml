description: Jedi turn more bolts and send them back, and the party draws Focus from each victory.
deflects_per_round: [0, 1, 3, 6, unlimited]
deflect_dots: {blaster: 2}
redirect: 2
botch: none
trouble: none
triggers:
  - {name: Focus for felling, when: fells_enemy, who: party, gain: {focus: 1}}
