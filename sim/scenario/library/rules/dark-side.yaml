description: A drained Force user takes a dark-side point for 2 Focus. Each point is a mark of Stress every round.
counters:
  dark_side_points: {resets: never}
triggers:
  - name: calls on the dark side
    when: turn_starts
    if: focus == 0 and full_focus > 0 and control + sense + resist > 0
    gain: {dark_side_points: 1, focus: 2}
  - {name: the dark side's toll, when: round_starts, if: dark_side_points > 0, gain: {stress: dark_side_points}}
