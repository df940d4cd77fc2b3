models:
  - name: int_recaudit__own_lists
    description: >
      One row per own model, user and distinct item, ranked after cleaning. Rows that are left out (a seen item,
      a user with no case) stay, with no rank, so that they can be counted.
  - name: int_recaudit__run_models
    description: One row per run and model that is scored in it, with its kind and its place from simplest to last.
  - name: int_recaudit__lists
    description: One row per run, model, case and rank. Every model's lists meet here.
  - name: int_recaudit__hit_scores
    description: >
      One row per run, model, case, kind of target and k that has a hit. The only place where metrics are computed.
      `target_kind` is `all`, and with repeats also `new` and `repeat`.
  - name: int_recaudit__case_scores
    description: One row per run, model, case and k, with zeros where there is no hit.
  - name: int_recaudit__run_scores
    description: One row per run, model and k, with each metric's mean over all cases.
