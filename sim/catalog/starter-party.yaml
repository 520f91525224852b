# A Holotable party. Write your players' sheets over these three, and list them in the roster at the end.
#   holotable check FILE                        mistakes, and any lines that a character lacks
#   holotable library kara --include FILE       a character's card: are those the dice that the player rolls?
#   holotable rate hangar-ambush --party FILE   how hard a fight is for them
#   holotable library weapons                   what they can carry; also powers and aspects
name: My party
play: sensible   # they pick targets, powers and spending as attentive players do; or as_written

combatants:
  Kara:
    stats: {strength: 3, dexterity: 4, endurance: 3, wisdom: 3, willpower: 3}   # any left out is 2
    force: {control: 3, sense: 2, resist: 1}
    focus: 5
    skillsets: {Jedi Guardian: 3, War Veteran: 2, Diplomat: 2}   # as on the sheet, 0 to 5
    # Rolls call for lightsabers, blasters, melee, athletics, telekinesis, medicine, mechanics and intimidation.
    # Say which of those each Skillset counts as, or [] if no fight uses it.
    counts_as: {Jedi Guardian: [lightsabers, telekinesis], War Veteran: athletics, Diplomat: []}
    # The usual pools are defense: dexterity, soak: endurance + athletics, deflect: control + lightsabers,
    # and resist: resist + willpower. If a player rolls one of them differently, add a line for it.
    usual_pools: true
    weapons: [lightsaber]
    powers: all   # every bundled power within her dots
    hero_points: 3
    exertion: true   # a point for each dot of each Skillset

  Dax:
    stats: {dexterity: 4, charisma: 4, composure: 3, wisdom: 3}
    skillsets: {Gunslinger: 4, Scoundrel: 2}
    specialties: {Quick Draw: 2}   # counts_as says which weapon, power or roll it helps
    counts_as: {Gunslinger: blasters, Scoundrel: [athletics, melee], Quick Draw: blaster_pistol}
    usual_pools: true
    armor: 1
    weapons: [blaster_pistol]
    aspects: [shoot_first]   # each use costs a Hero Point
    hero_points: 3
    exertion: true
    bonus: 8   # the Bonus rating: 8, 9 or 10

  Mira:
    stats: {dexterity: 3, endurance: 3, intelligence: 4, empathy: 3}
    skillsets: {Field Medic: 4, Militia: 2}
    counts_as: {Field Medic: medicine, Militia: [blasters, athletics]}
    usual_pools: true
    armor: 1
    weapons: [blaster_rifle]
    hero_points: 3
    exertion: true
    tactics:
      actions:
        - {do: first_aid, if: target.health <= 50}   # nobody gives first aid without such a step
        - as_usual

roster: [Kara, Dax, Mira]   # who fights
