models:
  - name: int_recaudit__popularity_weights
    description: >
      One row per baseline and number of periods back, with the whole-number weight of such rows at the start and at the
      end of a period.
  - name: int_recaudit__popularity_models
    description: One row per popularity baseline that runs.
  - name: int_recaudit__popularity_cases
    description: One row per list to make, with the period and the day of its time.
  - name: int_recaudit__period_counts
    description: One row per run, item and period in which it has a counted row, with their number.
  - name: int_recaudit__cumulative_bounds
    description: >
      One row per run, all-time baseline, asked period and item still in reach, with its count at the period's start and
      end.
  - name: int_recaudit__period_bounds
    description: >
      One row per run, baseline, asked period and item that could be listed, ranked by the most it can score there.
  - name: int_recaudit__shortlists
    description: >
      One row per list and leader that could be among its best k. A list that this does not prove has one row, with its
      floor and no item.
  - name: int_recaudit__unproven_lists
    description: One row per list that the shortlists did not prove, with the first time of its batch.
  - name: int_recaudit__deep_bounds
    description: One row per batch of unproven lists and item that can reach a floor, with bounds on its score.
  - name: int_recaudit__deep_shortlists
    description: One row per unproven list and item that can reach its floor.
  - name: int_recaudit__personal_shortlists
    description: One row per `personal_pop` list and item among the user's own most repeated.
  - name: int_recaudit__popularity_lists
    description: One row per run, baseline, case and rank, from exact scores.
  - name: int_recaudit__daily_leaders
    description: >
      One row per day that has a row and item in its top `popular_top` by `decay_pop`, counted over all rows.
