description: Dice as in older d10 games. A 10 is one hit, 1s cancel hits, and spare hits add damage.
ten_hits: 1
ones_cancel: true
extra_hits_add_damage: true
