models:
  - name: int_recaudit__findings_models
    description: One row per learned or own model with its verdict, and one per warning about its lists.

  - name: int_recaudit__findings_popularity
    description: One row per claim about popularity and who follows it.

  - name: int_recaudit__findings_log
    description: One row per claim about the times, repeats and catalogue of the log.

  - name: int_recaudit__findings_stages
    description: One row per claim about how the stages of a history, and the cohorts, differ.

  - name: int_recaudit__findings_experiments
    description: One row per claim that needs an experiment or the yearly runs.
