name: Knight and padawan
description: A teacher and a pupil, the usual pair on a mission.
roster: [jedi_knight, padawan]
