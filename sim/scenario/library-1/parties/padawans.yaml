name: Padawans
description: Three apprentices with no master to look after them.
roster: [{use: padawan, count: 3}]
