description: Wounds hamper, big blows carry through them, and no deflection is certain.
wound_penalty: 1
wound_overflow: carries
erased_x_leaves: slash
deflection: rolled
focus_limits: dice_and_rating
botch: self_harm
unsafe_sabers: true
recovery:
  breather: {marks: 2, stress: 2, focus: 1}
  rest: {marks: 6}
