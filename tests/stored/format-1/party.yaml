format: 1
name: Stored party
weapons:
  blade: {attack: dexterity + lightsabers, damage: 8 + strength, type: melee, saber: true, pierce: 2}
powers:
  gust:
    dots: {control: 2}
    kind: telekinetic
    aim: enemy
    pool: control + willpower
    against: defense
    reach: 1
    damage: control + 2
    spend: 1
    use_if: enemies_here >= 2
    priority: 5
    effect: {status: knocked_down, push: 1}
  poise:
    dots: {sense: 1}
    kind: self
    quick: true
    dedicate: 1
    lasts: 2
    effect: {start: {rolls: defense, dice: +1, once: true}, until: is_hit, sustained: true}
  vigil: {dots: {sense: 2}, kind: self, status: wary}
aspects:
  stubborn: {hero_points: 1, if: marks > 4, effect: {lose: {marks: 2}, clear: stunned}}
combatants:
  squire:
    skillsets: {lightsabers: 2, athletics: 1}
    soak: endurance + athletics
    weapons: [blade]
  kara:
    extends: squire
    stats: {strength: 3, dexterity: 4, endurance: 3, charisma: 1, empathy: 3, composure: 3, intelligence: 4, wisdom: 3, willpower: 5}
    force: {control: 3, sense: 2, resist: 1}
    focus: 7
    specialties: {blade: 1, deflect: 2}
    initiative: dexterity + sense
    defense: dexterity
    deflect: control + lightsabers
    resist: resist + willpower
    resolve: composure + 1
    powers: [gust, poise, vigil]
    aspects: [stubborn]
    hero_points: 2
    exertion: true
    bonus: 8
    tactics:
      focus_reserve: 1
      buy_hits_if: roll.attack
      reroll_if: hits == 0
      exert_if: roll.deflect
      actions:
        - {do: recenter, if: focus <= 1}
        - {do: aspect, with: stubborn}
        - {do: power, with: poise}
        - {do: power, with: gust, if: enemies_here >= 2 and focus > 3}
roster: [kara, {use: squire, count: 2}]
