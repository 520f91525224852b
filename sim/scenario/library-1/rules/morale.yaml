description: Seeing an ally fall is a mark of Stress.
triggers:
  - {name: an ally falls, when: ally_falls, if: living, gain: {stress: 1}}
