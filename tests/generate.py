"""Random scenarios and adventures that draw on every feature. The same number gives the same document."""

from random import Random
from typing import get_args

from sim.scenario.model.effects import AMOUNTS, EventName, Gift, Hindrance, unanswerable
from sim.scenario.model.house_rules import WHOLE_FIGHT
from sim.scenario.model.stat_block import MANEUVERS, PREFERENCES
from sim.scenario.model.values import FORCE_STATS, STATS
from sim.scenario.model.vocabulary import EVENTS_WITH_NO_FOE, FACTS, ROLLS, SCENE, STATUSES

SKILLSETS = ("blasters", "lightsabers", "athletics")
DOTS = (*STATS, *FORCE_STATS, *SKILLSETS)
TYPES = ("melee", "blaster", "projectile", "energy")
KINDS = ("living", "droid")
EVENTS, GIFTS, HINDRANCES = get_args(EventName), get_args(Gift), get_args(Hindrance)
RECEIVERS = ("self", "target", "allies", "enemies", "allies_here", "enemies_here", "zone")
UNAIMED = ("recenter", "shake_it_off", "advance", "retreat", "flee", "wait")
PAUSES = ("nothing", "breather", "rest", "session")
BLOCKS = ("alpha", "beta", "gamma", "delta")
WEAPONS, POWERS, ASPECTS = ("w0", "w1", "w2"), ("p0", "p1", "p2", "passive"), ("a0",)

TAGS, COUNTERS = ("minion", "boss"), ("heat", "luck")
RESETS = ("round", "fight", "rest", "session", "never")

SWITCHES = {
    "pool_cap": (0, 4, 20),
    "wound_penalty": (1, 3),
    "difficulty": (2, 4, 8, 10),
    "ten_hits": (1, 3),
    "ones_cancel": (True,),
    "trouble_ones": (1, 4),
    "botch": ("self_harm", "none"),
    "trouble": ("none",),
    "initiative": ("each_round", "listed", "by_side"),
    "extra_hits_add_damage": (True,),
    "damage": ("gross",),
    "deflect_dots": ({"blaster": 0}, {"projectile": 2, "energy": 6}),
    "deflects_per_round": ([1, 1, 1, 1, 1], ["unlimited", 0, 2, 0, 1]),
    "deflection": ("rolled",),
    "overreach_cost": (0, 2),
    "focus_limits": ("dice_and_rating",),
    "recenter_min_dice": (0, 3),
    "recenter_difficulty": (3, 9),
    "wound_erases": ([0, 0, 1], [1, "all", 0]),
    "erased_x_leaves": ("slash",),
    "wound_overflow": ("carries",),
    "resist_dots": ({"mind": 4}, {"energy": 0, "telekinetic": 6}),
    "unsafe_sabers": (True,),
    "redirect": (1, 2),
    "trauma_erases": ([0, 1, 0], [1, 1, "all"]),
    "third_trauma_breaks": (True,),
    "seconds_per_turn": (5,),
    "seconds_per_roll": (0,),
    "recovery": ({"breather": {"marks": 0, "focus": "all"}}, {"rest": {"marks": 1, "stress": 1}}),
}

# The names that have a value only in some places.
IN_STEPS = ()
IN_ROLLS = ("margin", "roll.dice", "roll.difficulty")
IN_EVENTS = ("margin", "hits", "ones")
_OWN_NUMBERS = (*(name for name, word in FACTS.items() if not word.is_test), *DOTS)
_OWN_TESTS = (*(name for name, word in FACTS.items() if word.is_test), *STATUSES)
NUMBERS = (*_OWN_NUMBERS, *(f"target.{name}" for name in _OWN_NUMBERS), "round", "round", "distance")
TESTS = (*_OWN_TESTS, *(f"target.{name}" for name in _OWN_TESTS), *(name for name in SCENE if SCENE[name].is_test))


class Maker(Random):
    def __init__(self, number):
        super().__init__(number)
        self.richness = self.choice((0.15, 0.5, 1, 1, 1.4))  # plain fights take other paths than busy ones

    def often(self, chance):
        return self.random() < chance * self.richness

    def some(self, chance, **makers):
        """Each key with that chance. A maker is a function, or values to choose from."""
        return {
            key.rstrip("_"): maker() if callable(maker) else self.choice(maker)
            for key, maker in makers.items()
            if self.often(chance)
        }

    def few(self, options, most=2):
        return self.sample(options, self.randint(1, min(most, len(options))))

    def several(self, maker, most=2):
        return [maker() for _ in range(self.randint(1, most))]

    def pool(self, most=4):
        return " + ".join([str(self.randint(0, most)), *self.sample(DOTS, self.randint(0, 2))])

    def number(self, extra):
        name = self.choice(extra if extra and self.random() < 0.4 else NUMBERS)
        shape = self.choice(("{}", "{} + 1", "{} / 2", "3 - {}", "max({}, 1)", "2 * {}", "round / {}"))
        return shape.format(name)

    def amount(self, extra, low=0):
        return f"min({self.number(extra)}, 4)" if self.random() < 0.3 else self.randint(low, 3)

    def condition(self, extra=IN_STEPS):
        def test():
            if self.random() < 0.6:
                return f"{self.number(extra)} {self.choice(('<', '<=', '>', '>=', '!=', '=='))} {self.randint(0, 4)}"
            if extra is IN_ROLLS and self.random() < 0.5:
                return f"roll.{self.choice(ROLLS)}"
            return self.choice(("", "not ")) + self.choice(TESTS)

        return self.choice((" or ", " or ", " and ")).join(self.several(test))

    def modifier(self):
        key = self.choice(("dice", "difficulty", "auto_hits", "reroll", "explode"))
        change = {key: True if key == "explode" else self.amount(IN_ROLLS, -2)}
        more = self.some(0.3, against=[True], if_=lambda: self.condition(IN_ROLLS))
        return {"rolls": self.few((*ROLLS, "all", "attack"), 3)} | change | more

    def lasting(self):
        if self.random() < 0.5:
            made = {"status": self.few((*HINDRANCES, *GIFTS))}
        else:
            made = {"start": self.several(lambda: self.modifier() | self.some(0.4, once=[True]))}
        return made | self.some(0.45, lasts=(1, 2, 3, "fight"), until=lambda: self.few(EVENTS), sustained=(True, False))

    def instant(self):
        def amounts(*names):
            return {name: self.amount(IN_EVENTS) for name in self.few((*names, *AMOUNTS, *self.few(DOTS, 3)))}

        tracks = ("marks", "stress") * 3
        makers = {
            "gain": lambda: amounts(*tracks),
            "lose": lambda: amounts(*tracks),
            "set": amounts,
            "damage": self.pool,
            "push": lambda: self.randint(1, 2),
            "pull": lambda: self.randint(1, 2),
            "clear": lambda: self.few((*HINDRANCES, *GIFTS, "exposed", "surprised"), 5),
            "bring": lambda: self.few(BLOCKS),
        }
        return {key: makers[key]() for key in self.few((*makers, "gain", "gain", "lose"))}

    def effect(self):
        made = self.lasting() if self.random() < 0.4 else self.instant()
        return made | self.some(0.4, to=RECEIVERS) | self.some(0.15, after=(1, 2))

    def trigger(self):
        limits = self.some(0.2, per_round=(1, 2), roll=self.pool, also=lambda: [self.effect()])
        limits |= self.some(0.3, **self.choice(({"once": [True]}, {"times": [2]})))
        when = {"when": self.few(EVENTS, 3)} | self.some(0.3, if_=lambda: self.condition(IN_EVENTS))
        if unanswerable(when["when"], when.get("if", "always")):
            when["when"].append("hit")
        return when | limits | self.effect()

    def rules(self, *, local=False):
        switches = {key: values for key, values in SWITCHES.items() if not (local and key in WHOLE_FIGHT)}

        def borne(maker):
            return self.several(lambda: maker() | self.some(0.4, who=("everyone", "party", "enemies", *BLOCKS)))

        grammar = {"modifiers": lambda: borne(self.modifier), "triggers": lambda: borne(self.trigger)}
        return self.some(0.1 if local else 0.2, **switches) | self.some(0.2 if local else 0.5, **grammar)

    def move(self):
        return self.some(0.12, difficulty=(4, 8, 9, 10), uses=(1, 2), only=KINDS, if_=self.condition)

    def blow(self):
        sizes = self.some(0.25, pierce=(1, 3), min_damage=(1, 2), shots=(2, 3), blast=(2, 4))
        return {"damage": self.pool(14)} | sizes | self.some(0.15, harms=["stress"])

    def weapon(self):
        made = {"attack": self.pool(), "type": self.choice(TYPES)} | self.move() | self.blow()
        return made | self.some(0.3, saber=[True], range=(0, 1, 5), built_in=[True], effect=self.effect)

    def power(self, *, force=True, passive=False):
        made = {"dots": {self.choice(FORCE_STATS): self.randint(1, 4)}, "kind": "self"} if force else {}
        if passive:
            always = self.some(0.5, triggers=self.trigger, status=lambda: self.few(GIFTS))
            return made | always | {"modifiers": self.modifier()}
        made |= {"aim": self.choice(("enemy", "enemy", "ally", "self")), "pool": self.pool()} | self.move()
        made |= self.some(0.25, spend=(1, 2), hero_points=(0, 1), quick=[True], use_if=self.condition, priority=(-1, 5))
        made |= self.some(0.6, reach=(1, 3)) | {"effect": self.several(self.effect)}
        if made["aim"] == "enemy":
            made |= {"kind": self.choice(("telekinetic", "energy", "mind"))} if force else {}
            made |= self.some(0.25, type=TYPES, against=("defense", "resolve", "nothing"))
            made |= self.blow() if self.random() < 0.5 else {}
        if self.random() < 0.4:
            made["effect"].append(self.lasting())
            made |= self.some(0.6, dedicate=(1, 2), lasts=(1, 2, "fight"))
        return made

    def preferences(self):
        return self.few((*PREFERENCES, "weakest", "weakest", *BLOCKS))

    def step(self, block):
        powers = [name for name in block.get("powers", []) if name != "passive"]
        carried = {"attack": block["weapons"], "power": powers, "aspect": block.get("aspects")}
        usable = [do for do, names in carried.items() if names]
        do = self.choice((*usable * 4, *MANEUVERS, *UNAIMED))
        made = {"do": do} | ({"with": self.choice(carried[do])} if do in carried else {})
        if do in UNAIMED:
            return made | {"if": self.condition()}
        return made | self.some(0.4, if_=self.condition, target=self.preferences)

    def block(self):
        made = {
            "stats": {stat: self.randint(1, 5) for stat in self.few(STATS, 4)},
            "force": {stat: self.randint(0, 5) for stat in self.few(FORCE_STATS, 3)},
            "skillsets": {name: self.randint(0, 4) for name in SKILLSETS},
            "boxes": {"temporary": self.randint(1, 3), "critical": self.randint(0, 3)},
            "weapons": self.few(WEAPONS),
        }
        made |= self.some(0.7, powers=lambda: self.few(POWERS, 3), stress_boxes=(1, 2))
        made |= self.some(0.7, defense=lambda: self.choice((self.pool(1), {"melee": self.pool(1)}, {"ranged": 2})))
        made |= self.some(0.2, **dict.fromkeys(("initiative", "soak", "deflect", "resist", "resolve"), self.pool))
        made |= self.some(
            0.3,
            kind=KINDS,
            focus=(0, 2, 10),
            specialties=lambda: dict.fromkeys(self.few((*made["weapons"], "defense", "deflect", "resist")), 2),
            armor=(1, 4),
            shield=lambda: {"marks": 3} | self.some(0.5, regrows=(0, 2), lets_through=TYPES),
            max_wounds=(0, 1, 2),
            max_traumas=(0, 1, 2),
            speed=(0, 2),
            actions=(2, 2, 3, 0),
            aspects=[list(ASPECTS)],
            hero_points=(1, 4),
            exertion=[True],
            bonus=(8, 9, 10),
            modifiers=lambda: self.several(self.modifier),
            triggers=lambda: self.several(self.trigger, 3),
            rules=lambda: self.rules(local=True),
        )
        spending = dict.fromkeys(("buy_hits_if", "reroll_if", "exert_if"), lambda: self.condition(IN_ROLLS))
        tactics = self.some(0.3, focus_reserve=(1, 3), **spending)
        tactics |= self.some(0.5, actions=lambda: self.several(lambda: self.step(made), 4))
        tactics["target"] = self.choice(("random", "weakest", self.preferences()))
        return made | {"tactics": tactics}

    def members(self):
        first, *others = ({"use": name, "count": self.randint(1, 3)} for name in self.few(BLOCKS, 3))
        members = [first, *(each | self.some(0.4, arrives=(2, 3, "called")) for each in others)]
        members[0] |= self.some(0.2, id=[f"chief{self.randrange(10**6)}"])
        return [each | self.some(0.3, zone=(1, 2, 4, 20), cover=(1, 2), surprised=[True]) for each in members]

    def side(self, members, enemies):
        mine, theirs = ([entry["use"] for entry in each] for each in (members, enemies))
        aims = self.some(0.1, hold_out=(2, 5), must_fell=theirs, must_protect=mine)
        return aims | self.some(0.2, rules=lambda: self.rules(local=True))

    def definitions(self):
        return {
            "rules": self.rules() | {"max_rounds": self.choice((4, 8, 12))},
            "weapons": {name: self.weapon() for name in WEAPONS},
            "powers": {name: self.power(passive=name == "passive") for name in POWERS},
            "aspects": {name: self.power(force=False) for name in ASPECTS},
            "combatants": {name: self.block() for name in BLOCKS},
        }

    def scenario(self):
        made = self.definitions()
        rosters = [self.members() for _ in range(self.choice((2, 2, 2, 3, 4)))]
        sides = {
            f"side{at}": {"members": members} | self.side(members, rosters[at - 1])
            for at, members in enumerate(rosters)
        }
        return made | {"sides": sides} | self.some(0.2, party=list(sides))

    def adventure(self):
        made, party = self.definitions(), [{"use": name, "count": 2} for name in self.few(BLOCKS, 3)]

        def encounter():
            enemies = self.members()[:2]
            here = self.side(party, enemies) | self.some(0.3, zone=(1, 3), cover=[1], surprised=[True])
            more = self.some(0.3, mends=[True], rules=self.rules) | {"then": self.choice(PAUSES)}
            return {"enemies": enemies, "party": here | self.choice(({}, {"hold_out": 3}))} | more

        return made | {"party": party, "encounters": [encounter(), *self.several(encounter)]}

    def reaction(self):
        if self.random() < 0.25:
            made = {"when": "ally_is_hit", "take_hit": True}
        else:
            events = [*(event for event in EVENTS if event not in EVENTS_WITH_NO_FOE), *["enemy_leaves"] * 4]
            made = {"when": self.few(events, 3), "free_attack": self.choice(("melee", "ranged", "any", "any"))}
        return made | self.some(0.3, per_round=(1, 2), roll=self.pool, also=lambda: [self.effect()], if_=self.own_test)

    def own_test(self):
        whose = self.choice(("", "target."))
        return self.choice(
            (f"{whose}tag.{self.choice(TAGS)}", f"{whose}{self.choice(COUNTERS)} < {self.randint(1, 7)}")
        )

    def add_house_rules(self, made):
        rules = made["rules"]
        rules["counters"] = {name: self.some(0.6, resets=RESETS, most=(2, 9)) for name in COUNTERS}
        for name in COUNTERS:
            change = {self.choice(("gain", "gain", "lose", "set")): {name: self.randint(1, 3)}}
            counting = {"when": self.few(EVENTS, 4)} | change | self.some(0.3, to=RECEIVERS, if_=self.own_test)
            rules.setdefault("triggers", []).append(counting)
            rules.setdefault("modifiers", []).append({"rolls": self.few(ROLLS, 4), "dice": f"min({name}, 3) - 1"})
        rules["triggers"] += self.several(self.reaction) if self.often(0.6) else []
        for block in made["combatants"].values():
            block |= self.some(0.6, tags=lambda: self.few(TAGS)) | self.some(0.2, usual_pools=[True])
            if self.often(0.4):
                block.setdefault("triggers", []).append(self.reaction())
            if self.often(0.4):
                block["skillsets"]["scoundrel"] = self.randint(1, 5)
                block["counts_as"] = {"scoundrel": self.few(SKILLSETS)}

    def start(self, block):
        made = self.some(0.5, marks=[1], hero_points=(0, 3), focus=[0], counters=[{self.choice(COUNTERS): 2}])
        if block["boxes"]["critical"] and block.get("max_wounds", 3):
            made |= self.some(0.5, wounds=[1])
        if block.get("kind") != "droid" and block.get("max_traumas", 3):
            made |= self.some(0.4, stress=[1], traumas=[1])
        return made

    def add_scene(self, made):
        """Allies, sheets as they are now, and somewhere to get to."""
        blocks, sides = made["combatants"], made.get("sides", {}).values()
        for members in [side["members"] for side in sides] or [made["party"]]:
            for at, entry in enumerate(members):
                entry |= self.some(0.4, start=[self.start(blocks[entry["use"]])], **{"ally": [True]} if at else {})
        for side in sides:
            if self.often(0.4):
                first = side["members"][0]
                blocks[first["use"]] |= {"speed": 1, "actions": 1}
                zone = abs(first.get("zone", 0) - self.randint(0, 5))
                side["must_reach"] = {"zone": zone, "count": 1} | self.some(0.5, who=[first["use"]])

    def add_play(self, made):
        for block in made["combatants"].values():
            tactics = block["tactics"]
            if self.random() < 0.6:
                tactics["play"] = "sensible"
            if self.random() < 0.6:
                del tactics["target"]
            if "actions" in tactics and self.random() < 0.5:
                step = {"do": self.choice(("as_usual", "as_usual", "attack"))}
                step |= self.some(0.3, if_=self.condition, target=self.preferences)
                tactics["actions"].insert(self.randint(0, len(tactics["actions"])), step)
        for side in made.get("sides", {}).values():
            side |= self.some(0.2, play=("sensible", "as_written"))


def document(number):
    """Every fifth is an adventure. Every third has counters, reactions and a scene. In odd ones, some are sensible."""
    maker = Maker(number)
    made = maker.adventure() if number % 5 == 4 else maker.scenario()
    if number % 3 == 0:
        maker.add_house_rules(made)
        maker.add_scene(made)
    if number % 2:
        maker.add_play(made)
    return made
