description: An attack that lands with four hits or more deals two more dice of damage.
modifiers:
  - {name: with style, rolls: [damage], if: margin >= 4, dice: +2}
