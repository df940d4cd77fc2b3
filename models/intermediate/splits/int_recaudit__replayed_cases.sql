-- The backtest's cases: a user's instants but the first. Fold 0 replays the validation period.
{%- set interactions = ref('int_recaudit__interactions') %}
{%- set sequence_number = 'log.sequence_number' if recaudit.is_sequenced() else none %}

with folds as (
    select
        run_key,
        fold_key,
        starts_us,
        ends_us
    from {{ ref('int_recaudit__folds') }}
    union all
    select
        run_key,
        0 as fold_key,
        validation_from as starts_us,
        least(test_from, unused_from) as ends_us
    from {{ ref('int_recaudit__log_cuts') }}
),

cohort_folds as (
    select
        folds.*,
        runs.cohort
    from folds
    inner join {{ ref('int_recaudit__runs') }} as runs on folds.run_key = runs.run_key
    where runs.split = 'backtest'
),

instants as (
    select /*+ broadcast(cohort_folds) */
        cohort_folds.run_key,
        cohort_folds.fold_key,
        log.user_key,
        users.user_id,
        log.occurred_us,
        log.instant_first,
        log.instant_last,
        {{ recaudit.instant_text('log.occurred_us', sequence_number) }} as instant
    from {{ interactions }} as log
    inner join {{ ref('int_recaudit__users') }} as users on log.user_key = users.user_key
    inner join cohort_folds
        on
            cohort_folds.cohort in ('all', users.cohort)
            and log.occurred_us >= cohort_folds.starts_us
            and log.occurred_us < cohort_folds.ends_us
    cross join {{ ref('int_recaudit__log_span') }} as span
    where
        log.user_position = log.instant_first
        and log.instant_first > 1
        and log.occurred_us <= span.last_us
        and {{ recaudit.is_backtest() | lower }}
),

sampled as (
    select *
    from instants
    qualify row_number() over (
        partition by run_key, fold_key, user_key
        order by {{ recaudit.seeded_draw(recaudit.setting('seed'), ["'case'", 'instant', 'user_id']) }}, instant_first
    ) <= {{ recaudit.setting('cases_per_user') }}
)

select
    sampled.run_key,
    {{ recaudit.case_key('sampled.user_key', 'sampled.instant_first') }} as case_key,
    {{ recaudit.case_id('sampled.instant', 'sampled.user_id') }} as case_id,
    sampled.fold_key,
    sampled.user_key,
    sampled.occurred_us as as_of_us,
    sampled.instant_first - 1 as history_end,
    cast(sampled.instant_first - 1 as bigint) as history_rows,
    previous.occurred_us as history_last_us,
    cast(sampled.instant_last - sampled.instant_first + 1 as bigint) as targets
from sampled
inner join {{ interactions }} as previous
    on sampled.user_key = previous.user_key and sampled.instant_first - 1 = previous.user_position
