description: A botched attack also loses the next action.
triggers:
  - {name: costly botch, when: botch, lose: {actions: 1}}
