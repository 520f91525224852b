description: One whom a melee attack misses strikes back at once, once a round.
triggers:
  - {name: riposte, when: is_missed, if: weapon.melee, per_round: 1, free_attack: melee}
