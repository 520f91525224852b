description: Each 10 on an attack or damage roll adds a die.
modifiers:
  - {name: exploding tens, rolls: [attack, damage], explode: true}
