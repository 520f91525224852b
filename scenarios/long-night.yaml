# An adventure made of scenarios. Each keeps its enemies, ground, rules and objectives, and gets this party.
name: Long night
description: Two Jedi raid a garrison, get a senator out, and run for the last shuttle.
party: knight-and-padawan
encounters:
  - scenario: night-raid        # a bundled scenario; a file of your own works too
    party: {padawan: {zone: 1, cover: 1}}
    allies: [clone_commando]    # for this fight alone
    then: rest
  - scenario: escort-the-senator
    then: breather
  - last-shuttle
