description: Felling a minion with a saber gives another attack, once a round.
triggers:
  - {name: cleave, when: fells_enemy, if: weapon.saber and target.tag.minion, per_round: 1, gain: {actions: 1}}
