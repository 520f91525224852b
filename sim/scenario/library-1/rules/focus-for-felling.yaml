description: One of the party who fells an enemy regains a Focus.
triggers:
  - {name: Focus for felling, when: fells_enemy, who: party, gain: {focus: 1}}
