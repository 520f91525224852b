name: Scoundrels
description: A crew with no Force at all, only Hero Points.
roster: [smuggler, wookiee, astromech]
