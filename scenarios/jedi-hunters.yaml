# Tactics: a list of steps, of which the first that applies is taken.
name: Jedi hunters
description: An inquisitor and his troopers run a knight to ground.
combatants:
  mara:
    extends: jedi_knight
    aspects: [never_give_up]
    hero_points: 4
    tactics:
      target: [weakest]
      focus_reserve: 1   # never spend the last Focus
      actions:
        - {do: aspect, with: never_give_up, if: health <= 30}
        - {do: power, with: wave, if: enemies_here >= 4 and focus > 3}
        - {do: power, with: surge, if: enemies <= 2 and focus > 2}
        - {do: attack, with: lightsaber}
sides:
  jedi: [mara]
  hunters:
    - inquisitor
    - {use: stormtrooper, count: 3}
