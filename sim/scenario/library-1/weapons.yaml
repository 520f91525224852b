weapons:
  # Melee
  lightsaber:
    description: Cuts through most armor, and lets its holder deflect energy.
    attack: dexterity + lightsabers
    damage: 12 + strength
    type: melee
    saber: true
    pierce: 3
  training_saber:
    description: A practice blade that stings more than it cuts.
    attack: dexterity + lightsabers
    damage: 5 + strength
    type: melee
    saber: true
  double_saber:
    description: Two lighter cuts in one action.
    attack: dexterity + lightsabers - 1
    damage: 9 + strength
    type: melee
    saber: true
    pierce: 3
    shots: 2
  vibroblade:
    description: A humming knife or short sword.
    attack: dexterity + melee
    damage: 7 + strength
    type: melee
    pierce: 1
  electrostaff:
    description: A crackling staff whose every hit leaves a mark.
    attack: dexterity + melee
    damage: 8 + strength
    type: melee
    min_damage: 1
  fists:
    description: Bare hands.
    attack: dexterity + melee
    damage: 2 + strength
    type: melee
    built_in: true
  claws:
    description: Claws and teeth.
    attack: dexterity + melee
    damage: 4 + strength
    type: melee
    built_in: true
  shock_prod:
    description: A repair tool, misused.
    attack: dexterity + mechanics
    damage: 5
    type: melee
    built_in: true

  # Blasters
  blaster_pistol:
    description: A sidearm.
    attack: dexterity + blasters
    damage: 9
    type: blaster
    range: 2
  blaster_rifle:
    description: The soldier's usual weapon.
    attack: dexterity + blasters
    damage: 10
    type: blaster
  twin_pistols:
    description: Two shots in one action, each a little wilder.
    attack: dexterity + blasters - 1
    damage: 9
    type: blaster
    range: 2
    shots: 2
  sniper_rifle:
    description: Hits hard from six zones away.
    attack: dexterity + blasters
    damage: 12
    type: blaster
    range: 6
    pierce: 2
  wrist_blaster:
    description: Two shots in one action, from a droid's arm.
    attack: dexterity + blasters
    damage: 9
    type: blaster
    range: 2
    shots: 2
    built_in: true
  twin_cannons:
    description: Three shots in one action, enough to swamp a knight.
    attack: dexterity + blasters
    damage: 10
    type: blaster
    shots: 3
    built_in: true
  ion_blaster:
    description: Wrecks circuits through any plating, and does nothing to flesh.
    attack: dexterity + blasters
    damage: 11
    type: blaster
    pierce: 10
    only: droid

  # Harder to deflect
  slugthrower:
    description: Fires metal, which takes Control 4 to turn with ease.
    attack: dexterity + blasters
    damage: 9
    type: projectile
  heavy_repeater:
    description: Three heavy shots in one action.
    attack: dexterity + blasters - 1
    damage: 9
    type: projectile
    shots: 3
  bowcaster:
    description: Throws a heavy quarrel.
    attack: dexterity + blasters
    damage: 12
    type: projectile
    pierce: 1
  wrist_rocket:
    description: One rocket, which catches two enemies.
    attack: dexterity + blasters
    damage: 14
    type: projectile
    blast: 2
    uses: 1
    built_in: true
  flamethrower:
    description: Three bursts of fuel, each enough for three enemies close by.
    attack: dexterity + blasters
    damage: 10
    type: energy
    range: 0
    blast: 3
    uses: 3
  frag_grenade:
    description: One grenade, which catches three enemies.
    attack: dexterity + athletics
    damage: 11
    type: energy
    range: 2
    blast: 3
    uses: 1
  thermal_detonator:
    description: Goes off a round after it lands, and burns everyone in that zone, friend or foe.
    attack: dexterity + athletics
    type: energy
    range: 2
    uses: 1
    if: distance > 0 and target.enemies_here == 0
    effect: {to: zone, damage: 14, after: 1}

  # Against Stress
  roar:
    description: Once a fight, a sound that makes up to four listeners want to run.
    attack: strength + intimidation
    damage: 7
    type: melee
    range: 1
    harms: stress
    blast: 4
    uses: 1
    built_in: true
