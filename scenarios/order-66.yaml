# Surprise, and a bad feeling: Sense 1 rolls to escape it, and Sense 2 is never surprised.
name: Order 66
description: The clones turn on their general and her apprentice.
sides:
  jedi:
    - {use: jedi_knight, surprised: true}
    - {use: padawan, surprised: true}
  clones:
    - {use: clone_trooper, count: 12}
    - clone_heavy
