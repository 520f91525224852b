name: Master and knights
description: The Council's answer to real trouble.
roster: [jedi_master, {use: jedi_knight, count: 2}]
