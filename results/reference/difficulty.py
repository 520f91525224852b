"""Print the library's enemies against three standard parties, as a Markdown table."""

import sim

PARTIES = ("padawans", "knight-and-padawan", "master-and-knights")
COUNTS = {"boss": (1,), "elite": (3, 6), "minion": (8, 16)}
RUNS, SEED = 2000, 1


def row(enemy: str, count: int) -> list[str]:
    scenario = sim.load_text(f"sides: {{party: [padawan], enemies: [{{use: {enemy}, count: {count}}}]}}")
    cells = [enemy, str(count)]
    for rated in sim.rate(scenario, RUNS, SEED, parties=PARTIES).encounters:
        low, high = rated.interval
        cells.append(f"**{rated.rating}**, wins {100 * low:.1f}–{100 * high:.1f}%")
    return cells


print("# The library's enemies against three parties\n")
print(f"Everyone starts in one zone. Each cell is {RUNS:,} fights of seed {SEED}: the rating, and the 95% interval")
print("of the party's win rate.\n")
print("| Enemy | How many |", " | ".join(PARTIES), "|")
print("|---|--:|" + "---|" * len(PARTIES))
for item in sim.library().items:
    rank = next((tag for tag in COUNTS if tag in item.tags), None)
    if item.faction and rank and "hero" not in item.tags:
        for count in COUNTS[rank]:
            print("|", " | ".join(row(item.name, count)), "|")
