description: Defense has a die fewer for each attack that one has faced already in this round.
counters:
  attacks_faced: {resets: round}
modifiers:
  - {name: swarmed, rolls: [defense], if: attacks_faced > 0, dice: -attacks_faced}
triggers:
  - {name: one more attack, when: is_attacked, gain: {attacks_faced: 1}}
