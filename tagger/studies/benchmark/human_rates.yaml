# Instances per 100 words, raw, by the shipped model. Made by eval/human_rates.py from CORAAL's
# interviewees (Kendall and Farrington) and TwitterAAE tweets (Blodgett et al. 2016; Groenwold
# et al. 2020).
CORAAL:
  aint: 0.075
  habitual_be: 0.0512
  negative_concord: 0.1118
  null_copula: 0.2896
  perfective_done: 0.0104
  multiple_modals: 0.0014
  double_comparative: 0.0022
  zero_third_s: 0.1622
  was_leveling: 0.117
  zero_possessive: 0.0441
  zero_plural: 0.0325
  negative_inversion: 0.0084
  negative_subject_concord: 0.0017
  finna: 0.0023
  existential_it: 0.1012
  demonstrative_them: 0.0191
  personal_dative: 0.0093
  wh_question: 0.0294
  regularized_past: 0.0097
  indignant_come: 0.0003
tweets:
  aint: 0.2951
  habitual_be: 0.1427
  negative_concord: 0.1394
  null_copula: 1.0635
  perfective_done: 0.0195
  multiple_modals: 0.0
  double_comparative: 0.0032
  zero_third_s: 0.3275
  was_leveling: 0.1005
  zero_possessive: 0.1686
  zero_plural: 0.0162
  negative_inversion: 0.013
  negative_subject_concord: 0.0
  finna: 0.0389
  existential_it: 0.0324
  demonstrative_them: 0.0778
  personal_dative: 0.0259
  wh_question: 0.1167
  regularized_past: 0.0
  indignant_come: 0.0
