description: A deflect roll that wins by two hits sends the bolt back at the shooter.
redirect: 2
