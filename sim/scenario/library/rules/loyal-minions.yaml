description: A minion throws itself in front of a hit meant for a boss in its zone. Each boss is saved once a round.
counters:
  times_saved: {resets: round}
triggers:
  - name: loyal minion
    when: ally_is_hit
    if: tag.minion and target.tag.boss and distance == 0 and target.times_saved == 0 and not power.mind
    take_hit: true
    to: target
    gain: {times_saved: 1}
