# A fight gets the hardest rating of which it meets any one test. One that meets none is trivial.
#
#   wins_under    the party wins less than this share of fights
#   knocked_out   someone in the party is knocked out, or succumbs, in at least this share of fights
#   wounded       someone in the party is Wounded in at least this share of fights
#   boxes_spent   the party spends at least this share of its boxes, on average
#   focus_spent   the party spends at least this share of its Focus, on average
hopeless: {wins_under: 25%}
deadly: {wins_under: 75%}
hard: {wins_under: 95%, knocked_out: 25%}
standard: {wounded: 25%}
easy: {boxes_spent: 10%, focus_spent: 50%}
