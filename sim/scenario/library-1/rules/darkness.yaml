description: The party attacks at +2 difficulty.
modifiers:
  - {name: darkness, rolls: [attack], who: party, difficulty: +2}
