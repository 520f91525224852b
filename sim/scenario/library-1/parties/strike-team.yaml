name: Strike team
description: A Jedi with a picked team of clones.
roster: [jedi_knight, clone_captain, clone_commando, clone_medic]
