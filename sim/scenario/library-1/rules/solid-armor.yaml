description: Each point of armor that is not pierced is a soak hit, where it was a die.
modifiers:
  - name: solid armor
    rolls: [soak]
    if: armor > weapon.pierce
    dice: -max(0, armor - weapon.pierce)
    auto_hits: max(0, armor - weapon.pierce)
