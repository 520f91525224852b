description: Everyone takes a second action each turn, and every attack has two dice fewer.
modifiers:
  - {name: split attention, rolls: [attack], dice: -2}
triggers:
  - {name: second attack, when: turn_starts, gain: {actions: 1}}
