# A Holotable scenario. It runs as it is, so change one thing at a time.
#   holotable run FILE       who wins, how often and at what cost
#   holotable replay FILE    one fight, die by die
#   holotable check FILE     mistakes, with their lines
#   holotable library        the stat blocks, weapons, powers and rule sets that you can name here
name: My first encounter

# House rules: the name of a bundled set, such as gritty, or switches.
rules:
  wound_penalty: 0   # dice lost for each Wound

# Your own weapons. A pool is a sum of stats, Skillsets and plain numbers.
weapons:
  carbine: {attack: dexterity + blasters, damage: 9, type: blaster, range: 2}

# Your own stat blocks.
combatants:
  mara:
    stats: {strength: 3, dexterity: 4, endurance: 3, wisdom: 3, willpower: 3}   # any left out is 2
    force: {control: 3, sense: 2, resist: 1}
    focus: 5
    skillsets: {lightsabers: 3, athletics: 2, telekinesis: 1}   # any names that you like, 0 to 5
    defense: dexterity
    soak: endurance + athletics
    deflect: control + lightsabers
    weapons: [lightsaber]
    powers: all   # every bundled power within her dots
    hero_points: 1
    # tactics: {target: weakest}   # what you write here comes before her own judgment

  veteran:
    extends: stormtrooper   # start from the library's, and change what differs
    stats: {dexterity: 3}
    skillsets: {blasters: 4}
    weapons: [carbine]

# Who fights. The first side is the party.
sides:
  heroes:
    play: sensible   # they pick targets, powers and spending as attentive players do; or as_written
    members: [mara]
  empire:
    - {use: veteran, count: 7}
    - {use: stormtrooper, count: 4, zone: 2, cover: 1}   # two zones away, behind crates
    # - {use: heavy_trooper, zone: 2, arrives: 3}        # comes in as round 3 starts
