description: Whoever leaves a zone faces a free melee attack from each enemy there. Each strikes once a round.
triggers:
  - {name: opportunity attack, when: enemy_leaves, per_round: 1, free_attack: melee}
