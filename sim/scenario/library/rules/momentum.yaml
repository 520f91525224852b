description: Each hit in a row adds a die to one's next attack, up to three. A miss or any damage ends the run.
counters:
  momentum: {resets: fight, most: 3}
modifiers:
  - {name: momentum, rolls: [attack], if: momentum > 0, dice: momentum}
triggers:
  - {name: gains momentum, when: hit, gain: {momentum: 1}}
  - {name: loses momentum, when: [miss, takes_marks], if: momentum > 0, set: {momentum: 0}}
