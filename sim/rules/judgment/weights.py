"""The rules of thumb of sensible play. `python -m tests.benchmarks.play` shows what a change to one does.

They were tuned on generated fights, and a change of a third to any one of them moves the mean win rate by about a
point at most.
"""

TRIFLE = 1e-6  # keeps a divisor above 0

# Sizing up the fight
LOOK_AGAIN_ROUNDS = 4
LOOK_AGAIN_SHARE = 3  # or when one in so many of those on the field has fallen or arrived
LONGEST_VIEW = 30.0  # rounds
USUAL_SPILL = 3  # marks that a felling blow wastes
STILL_TO_COME = 0.3  # what a reinforcement counts for, beside one who is here
LEAST_THREAT = 0.002  # even the harmless must be felled in the end
OBJECTIVE = 0.5  # the share of the enemy's whole threat that the one who decides the fight answers for
BOLDNESS = 2.0  # felling an enemy counts for more than the harm that it saves
SET_OFF = 0.5  # how far to heed what a fall sets off. It has to fall some time, so it keeps this share at least

# Focus
DRAIN = 0.3  # Focus that the 1s of an overreach cost
PAYS = 0.5  # how far to count an enemy's overreach against an attack, which at least costs it Focus
CROWDING = 1.5  # shots come in bunches, so free deflections run out more often than the mean suggests
RUNS_DRY = 0.375  # the share of the fight for which Focus must last, for an enemy's shots to be no threat
FOCUS_FOR_POWERS = 0.12  # actions that a Focus buys, if nothing better is known
MORE_OF_THE_SAME = 0.45  # the share of what Focus bought last time that it is kept for
FOCUS_A_ROUND = 2.0  # that its powers could use up
CHOOSINESS = 1.8  # an overreach must be this much better than the average one, once Focus is scarce
NEAR_SURE = 0.9  # unless it is this likely to succeed
RECENTERING = 0.8  # the share of its price that regained Focus is worth
FULL_ROLL = 0.6  # in a fight, it recenters only if there is room for this share of the hits
DEDICATED = 0.3  # the share of its price that tied-up Focus costs
THRIFT, THRIFT_WITH_SEQUEL = 0.005, 0.02  # the least share of a fighter that is worth a Focus

# Hero Points and Exertion
HERO_POINT = 1.1  # actions that one buys
HERO_POINTS_A_ROUND = 0.7  # that there is good use for
HERO_POINT_IN_FOCUS = 3.0
SURE_HITS = 1.6  # buying hits must beat a reroll, which can wait to see the dice
EXERTION = 0.05  # actions that a point buys

# Moves
PRUDENCE = 0.92  # anything but a plain weapon has to be clearly better
LAST_USES = 0.1  # the share of an attack by which a move of few uses has to be better still
BYSTANDER = 0.8  # the worth of another enemy in a blast, beside one who is aimed at
OWN_OPENING, ALLIES_OPENING = 0.8, 0.7  # how far an opening is made use of, by the next blow and by allies
BOOST = 0.9
AGAIN = 0.1  # a change for the rest of the fight may have gone as far as it can the first time
SURE_BLOW = 1.3  # a boost counts in full while the blow does less than 1 - 1 / this of all that it could
ON_ITS_WAY = 2  # rounds of a boost that pass before it comes to blows
OTHER_EFFECT = 0.5  # actions that a Hero Point, a lifted hindrance or an attack's effects are taken to be worth
MOST_DOOMED = 0.8  # one who will fall to a fuse is still worth something, for the rounds until then
LATER_CROWD = 0.5  # what each enemy that a blast could catch in a later wave counts for
STAYS, STRAYS = 0.8, 0.2  # the chance that an enemy is still there when a charge goes off

# Ground
STEP_OF_COVER = 0.8  # what leaving it costs, in rounds of the fire that it takes
TURN_OF_RUNNING = 0.6  # in turns of fighting
CLOSE_UP = 0.95  # a shot from the target's own zone has to be clearly better
STANDING_STILL = 0.99  # of two ideas as good, the one that takes no walking
