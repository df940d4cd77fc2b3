models:
  - name: int_recaudit__fits
    description: >
      One row per run and learned model, with its parameters, its validation score, its cost and its tuning trials.
  - name: int_recaudit__learned_lists
    description: One row per run, learned model, case and rank.
