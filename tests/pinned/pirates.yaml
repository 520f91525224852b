include: [cast.yaml]
roster: [pirate, gunner]
