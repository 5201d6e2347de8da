# Instances per 100 words, raw, by the shipped model. Made by eval/human_rates.py from CORAAL's
# interviewees (Kendall and Farrington) and TwitterAAE tweets (Blodgett et al. 2016; Groenwold
# et al. 2020).
CORAAL:
  aint: 0.0726
  habitual_be: 0.0525
  negative_concord: 0.1159
  null_copula: 0.3138
  perfective_done: 0.0104
  multiple_modals: 0.0016
  double_comparative: 0.0024
  zero_third_s: 0.1749
  was_leveling: 0.1228
  zero_possessive: 0.0494
  zero_plural: 0.035
  negative_inversion: 0.0095
  negative_subject_concord: 0.0017
  finna: 0.0024
  existential_it: 0.1109
  demonstrative_them: 0.0203
  personal_dative: 0.0108
  wh_question: 0.0325
  regularized_past: 0.0104
  indignant_come: 0.0004
tweets:
  aint: 0.2951
  habitual_be: 0.1589
  negative_concord: 0.1427
  null_copula: 1.1348
  perfective_done: 0.0195
  multiple_modals: 0.0
  double_comparative: 0.0032
  zero_third_s: 0.3599
  was_leveling: 0.107
  zero_possessive: 0.1686
  zero_plural: 0.0195
  negative_inversion: 0.0097
  negative_subject_concord: 0.0
  finna: 0.0389
  existential_it: 0.0357
  demonstrative_them: 0.0811
  personal_dative: 0.0259
  wh_question: 0.1265
  regularized_past: 0.0
  indignant_come: 0.0
