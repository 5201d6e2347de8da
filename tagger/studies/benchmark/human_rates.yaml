# Instances per 100 words, raw, by the shipped model. Made by eval/human_rates.py from CORAAL's
# interviewees (Kendall and Farrington) and TwitterAAE tweets (Blodgett et al. 2016; Groenwold
# et al. 2020).
CORAAL:
  aint: 0.0752
  habitual_be: 0.0499
  negative_concord: 0.1119
  null_copula: 0.2854
  perfective_done: 0.0105
  multiple_modals: 0.0016
  double_comparative: 0.0025
  zero_third_s: 0.1692
  was_leveling: 0.1166
  zero_possessive: 0.0442
  zero_plural: 0.0348
  negative_inversion: 0.0082
  negative_subject_concord: 0.0018
  finna: 0.0024
  existential_it: 0.1088
  demonstrative_them: 0.0195
  personal_dative: 0.0097
  wh_question: 0.0285
  regularized_past: 0.0109
  indignant_come: 0.0004
tweets:
  aint: 0.2821
  habitual_be: 0.1427
  negative_concord: 0.1329
  null_copula: 1.0375
  perfective_done: 0.0195
  multiple_modals: 0.0
  double_comparative: 0.0032
  zero_third_s: 0.308
  was_leveling: 0.094
  zero_possessive: 0.1556
  zero_plural: 0.0195
  negative_inversion: 0.0097
  negative_subject_concord: 0.0
  finna: 0.0389
  existential_it: 0.0357
  demonstrative_them: 0.0778
  personal_dative: 0.0259
  wh_question: 0.094
  regularized_past: 0.0
  indignant_come: 0.0
