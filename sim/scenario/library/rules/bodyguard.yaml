description: Once a round, each can take a hit for a ward or a badly hurt ally in its zone.
triggers:
  - name: bodyguard
    when: ally_is_hit
    if: >-
      distance == 0 and not is_ward and not power.mind
      and (target.is_ward or (target.health <= 50 and health > target.health))
    per_round: 1
    take_hit: true
