# Each use costs a Hero Point.
aspects:
  never_give_up:
    description: Find a second wind, and erase six marks.
    quick: true
    effect: {lose: {marks: 6}}
    use_if: health <= 30
  one_with_the_force:
    description: A moment's calm gives back four Focus.
    quick: true
    effect: {gain: {focus: 4}}
    use_if: focus <= 2 and full_focus - focus >= 3
  shoot_first:
    description: Take a second action this turn.
    quick: true
    effect: {gain: {actions: 1}}
    use_if: can_strike and round == 1
  born_leader:
    description: Every ally attacks with two more dice for a round.
    quick: true
    effect: {to: allies, start: {rolls: attack, dice: +2}, lasts: 1}
    use_if: allies >= 2 and can_strike
  fury:
    description: For two rounds, deal four more dice of damage and defend with two fewer.
    quick: true
    effect: {start: [{rolls: damage, dice: +4}, {rolls: defense, dice: -2}], lasts: 2}
    use_if: marks > 0 and can_strike
