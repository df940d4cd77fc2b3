models:
  - name: int_recaudit__popularity_weights
    description: >
      One row per baseline and number of periods back, with the whole-number weight of such rows at the start and at the
      end of a period.
  - name: int_recaudit__popularity_models
    description: One row per popularity baseline that runs.
  - name: int_recaudit__popularity_cases
    description: One row per list to make, with the period of its time, its batch and its seat.
  - name: int_recaudit__timed_rows
    description: One row per counted row of the runs that have time-aware baselines, which experiments don't.
  - name: int_recaudit__period_counts
    description: One row per run, item and period in which it has a timed row, with their number.
  - name: int_recaudit__cumulative_bounds
    description: One row per run, asked period and item still in reach of `as_of_pop`, with its count at the period's end.
  - name: int_recaudit__period_bounds
    description: >
      One row per run, baseline, asked period and item that could be listed, ranked by the most it can score there.
  - name: int_recaudit__popularity_cutoffs
    description: One row per list to make, with the bound under which it meets no item in the first round.
  - name: int_recaudit__shared_lists
    description: >
      One row per run, case and baseline but `personal_pop`, with its items in order, the round that proved it,
      and the number of contenders that were left by the bounds.
  - name: int_recaudit__shared_entries
    description: The shared lists, one row per rank.
  - name: int_recaudit__personal_lists
    description: One row per run, case and rank of `personal_pop`.
  - name: int_recaudit__popularity_lists
    description: One row per run, baseline, case and rank.
  - name: int_recaudit__tick_leaders
    description: >
      One row per tick that has a row and item in its top `popular_top` by `decay_pop`, counted over all rows.
