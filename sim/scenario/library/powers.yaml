powers:
  wave:
    dots: {control: 2}
    kind: telekinetic
    blast: 4
    damage: control + 2
    spend: 1
    effect: {status: knocked_down}
    use_if: enemies_here >= 3 and focus > 3
  foresight:
    dots: {sense: 4}
    kind: self
    modifiers: {rolls: defense, dice: +2}
