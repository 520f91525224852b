# `powers: all` gives a stat block each of these that lies within its dots.
# One with no listed actions tries quick powers first, then the highest priority whose use_if holds.
powers:
  # Control 1
  shove:
    description: With effort, throw an enemy one zone back and off its feet.
    dots: {control: 1}
    kind: telekinetic
    pool: control + telekinesis
    reach: 1
    spend: 1
    effect: {push: 1, status: knocked_down}
    use_if: not armed and distance == 0 and focus >= 3
    priority: 5
  pull:
    description: With effort, drag an enemy two zones closer, out of its cover.
    dots: {control: 1}
    kind: telekinetic
    pool: control + telekinesis
    reach: 2
    spend: 1
    effect: {pull: 2}
    use_if: armed and not can_strike and target.cover > 0 and allies > 0 and focus >= 4
    priority: 5
  surge:
    description: A tiring burst of strength and speed. For a round, melee attacks and their damage gain two dice.
    dots: {control: 1}
    kind: self
    quick: true
    spend: 1
    effect: {start: {rolls: [attack, damage], if: weapon.melee, dice: +2}, lasts: 1}
    use_if: armed and enemies_here > 0 and enemies <= 3 and round > 1 and focus >= 3
    priority: 10

  # Control 2
  hurl:
    description: Fling something as heavy as yourself at an enemy.
    dots: {control: 2}
    kind: telekinetic
    pool: control + telekinesis
    type: projectile
    reach: 2
    damage: 5 + willpower
    use_if: not armed or (not can_strike and (speed == 0 or knocked_down) and focus >= 2)
    priority: 20
  snatch:
    description: Tear an enemy's weapon away. It takes two rounds to get it back.
    dots: {control: 2}
    kind: telekinetic
    pool: control + telekinesis
    against: defense
    reach: 2
    effect: {status: disarmed, lasts: 2, sustained: false}
    use_if: >
      target.armed and target.living and target.strength <= control + 1 and target.resist == 0
      and target.marks_left >= 12 and enemies <= allies and focus >= 3
    priority: 30
  wave:
    description: Up to four enemies in a zone fall down, and take a mark for each hit, to a limit of four.
    dots: {control: 2}
    kind: telekinetic
    pool: control + telekinesis
    reach: 1
    blast: 4
    spend: 1
    effect: {gain: {marks: "min(margin, 4)"}, status: knocked_down, sustained: false}
    use_if: >
      target.allies_here >= 3 and target.resist == 0 and focus >= 3
      and (target.marks_left <= min(control + telekinesis, 4) or allies > 0 or not armed)
    priority: 50

  # Control 3
  leap:
    description: Cross two more zones this turn.
    dots: {control: 3}
    kind: self
    quick: true
    effect: {gain: {moves: 2}}
    use_if: armed and not can_strike and not knocked_down and nearest_enemy < 99
    priority: 50
  quick_push:
    description: A flick of the hand between blows, which bruises an enemy and knocks it down.
    dots: {control: 3}
    kind: telekinetic
    pool: control + telekinesis
    quick: true
    damage: 2 + willpower
    effect: {status: knocked_down, sustained: false}
    use_if: distance == 0 and enemies <= 4 and target.resist < 3 and focus >= 4
    priority: 20
  heal:
    description: Once a fight, each hit erases one of your own marks.
    dots: {control: 3}
    kind: self
    pool: control + willpower
    quick: true
    uses: 1
    effect: {lose: {marks: hits}}
    use_if: marks >= 5 and focus >= 3
    priority: 80

  # Control 4
  crush:
    description: Close a fist around one enemy. Neither dodging nor armor helps.
    dots: {control: 4}
    kind: telekinetic
    pool: control + telekinesis
    reach: 2
    damage: 10 + willpower
    pierce: 10
    use_if: not target.immune_to_telekinesis and (not armed or ((not can_strike or target.armor >= 6) and focus >= 3))
    priority: 40
  lightning:
    description: Arcs that leap to two enemies in a zone, through their armor.
    dots: {control: 4}
    kind: energy
    pool: control + willpower
    type: energy
    reach: 2
    blast: 2
    spend: 1
    damage: 13 + willpower
    pierce: 3
    use_if: >
      not target.immune_to_energy and (not armed or (target.resist < 3 and focus >= 5
      and (not can_strike or (target.allies_here >= 1 and target.control + target.shield == 0))))
    priority: 45
  fire:
    description: Flames wash over four enemies in a zone, and burn them again a round later.
    dots: {control: 4}
    kind: energy
    pool: control + willpower
    type: energy
    reach: 1
    blast: 4
    spend: 1
    damage: 9 + willpower
    effect: {damage: 8, after: 1, sustained: false}
    use_if: target.living and target.allies_here >= 2 and target.resist + target.shield == 0 and focus >= 5
    priority: 55
  hurl_anything:
    description: Size is no object. Drop a speeder or a pillar on up to six enemies in a zone.
    dots: {control: 4}
    kind: telekinetic
    pool: control + telekinesis
    type: projectile
    reach: 3
    blast: 6
    spend: 1
    damage: 9 + willpower
    use_if: target.allies_here >= 2 and target.resist + target.shield == 0 and focus >= 4
    priority: 60

  # Control 5
  collapse:
    description: Once a fight, bring the building down on up to ten enemies in a zone.
    dots: {control: 5}
    kind: telekinetic
    pool: control + telekinesis
    reach: 4
    blast: 10
    spend: 3
    uses: 1
    damage: 12 + willpower
    effect: {status: knocked_down, sustained: false}
    use_if: target.allies_here >= 4 and not target.immune_to_telekinesis and focus >= 6
    priority: 75
  dismantle:
    description: A droid comes apart at a look. Each hit is three marks, past its shield and its soak.
    dots: {control: 5}
    kind: telekinetic
    pool: control + telekinesis
    only: droid
    reach: 3
    effect: {gain: {marks: 3 * margin}}
    use_if: (not can_strike or target.marks_left + target.shield >= 8) and focus >= 4
    priority: 49
  conjure_energy:
    description: A lance of raw energy out of nothing, as often as you like.
    dots: {control: 5}
    kind: energy
    pool: control + willpower
    type: energy
    reach: 4
    damage: 14 + willpower
    pierce: 3
    use_if: not target.immune_to_energy and (not armed or (not can_strike and focus >= 3))
    priority: 48

  # Sense
  bad_feeling:
    description: When ambushed by anyone who is not veiled, one hit on a Sense roll ends the surprise.
    dots: {sense: 1}
    kind: self
    triggers: {when: [fight_starts, arrives], if: surprised and enemies_sensed > 0 and sense < 2, roll: sense, clear: surprised}
  danger_sense:
    description: Never surprised, and two more dice of initiative.
    dots: {sense: 2}
    kind: self
    triggers: {when: [fight_starts, arrives], if: surprised, clear: surprised}
    modifiers: {rolls: initiative, dice: +2}
  project_fear:
    description: Each hit that the target's resolve leaves is two marks of Stress.
    dots: {sense: 3}
    kind: mind
    pool: sense + empathy
    reach: 3
    effect: {gain: {stress: 2 * margin}}
    use_if: not armed and not target.immune_to_mind
    priority: 15
  project_wish:
    description: Will a friend to take heart. Each hit erases a mark of its Stress.
    dots: {sense: 3}
    kind: mind
    aim: ally
    pool: sense + empathy
    reach: 3
    quick: true
    effect: {lose: {stress: hits}}
    use_if: target.stress >= 6 and not target.is_me and focus >= 3
  true_sight:
    description: Cover, veils and invisibility hide nothing.
    dots: {sense: 3}
    kind: self
    status: sees_through
  foresight:
    description: A glimpse of each blow before it falls gives two more dice of defense.
    dots: {sense: 4}
    kind: self
    modifiers: {rolls: defense, dice: +2}
  illusion:
    description: Up to three enemies in a zone strike at phantoms, at +2 difficulty for two rounds.
    dots: {sense: 5}
    kind: mind
    pool: sense + empathy
    reach: 3
    blast: 3
    quick: true
    dedicate: 1
    effect: {start: {rolls: attack, difficulty: +2}, lasts: 2}
    use_if: not target.immune_to_mind and focus >= 7
    priority: 30
  read_the_odds:
    description: Reroll one failed die of each attack, defense and deflect roll.
    dots: {sense: 5}
    kind: self
    modifiers: {rolls: [attack, defense, deflect], reroll: 1}

  # Resist. Rolling to resist needs no power: anyone with the dots can.
  veil_presence:
    description: Others get no bad feeling about you.
    dots: {resist: 2}
    kind: self
    status: veiled
  veil_from_living:
    description: The living attack you at +1 difficulty, unless they see through veils.
    dots: {resist: 3}
    kind: self
    modifiers: {rolls: attack, against: true, if: target.living and not target.sees_through, difficulty: +1}
  absorb_energy:
    description: Three more dice to resist Force energy, and two Focus for each bolt resisted.
    dots: {resist: 4}
    kind: self
    modifiers: {rolls: resist, if: power.energy, dice: +3}
    triggers: {when: resists, if: power.energy, gain: {focus: 2}}
  closed_mind:
    description: Mind powers fail against you.
    dots: {resist: 4}
    kind: self
    status: immune_to_mind
  vanish:
    description: The living cannot aim at you until you attack, and that attack on them gains two dice. Droids see you.
    dots: {resist: 4}
    kind: self
    quick: true
    uses: 1
    dedicate: 1
    effect:
      status: invisible
      start: {rolls: attack, if: target.living and not target.sees_through, dice: +2}
      until: attacks
    use_if: armed
    priority: 40
  force_immunity:
    description: No Force attack touches you, and surprise never opens your mind to influence.
    dots: {resist: 5}
    kind: self
    status: [immune_to_telekinesis, immune_to_energy, immune_to_mind, wary]
