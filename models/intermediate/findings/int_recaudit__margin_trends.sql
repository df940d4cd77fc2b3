{%- set metric = recaudit.setting('primary_metric') %}

with folds as (
    select
        fold as fold_key,
        test_users,
        fold = max(fold) over () as is_latest
    from {{ ref('recaudit__folds') }}
    where cohort = 'all' and is_finished and test_users > 0
),

sides as (
    select
        model,
        model as scored_model,
        1 as sign
    from {{ ref('recaudit__verdicts') }}
    union all
    select
        model,
        baseline as scored_model,
        -1 as sign
    from {{ ref('recaudit__verdicts') }}
),

user_margins as (
    select
        sides.model,
        hits.fold_key,
        sum({{ recaudit.summable('sides.sign * cast(hits.' ~ metric ~ ' as double) / hits.user_fold_cases') }})
            as margin
    from {{ ref('int_recaudit__hit_scores') }} as hits
    inner join sides on hits.model = sides.scored_model
    where {{ recaudit.is_main('hits.run_key') }} and hits.target_kind = 'all' and hits.k = {{ recaudit.max_k() }}
    group by sides.model, hits.fold_key, hits.user_key
),

fold_margins as (
    select
        verdicts.model,
        folds.is_latest,
        folds.test_users,
        {{ recaudit.mean_score('users.margin', 'folds.test_users') }} as margin,
        {{ recaudit.mean_square('users.margin', 'folds.test_users') }} as mean_square,
        count(*) filter (where abs(users.margin) > {{ recaudit.rounding_error() }}) as differing_users
    from {{ ref('recaudit__verdicts') }} as verdicts
    cross join folds
    left join user_margins as users on verdicts.model = users.model and folds.fold_key = users.fold_key
    group by verdicts.model, folds.fold_key, folds.is_latest, folds.test_users
),

earlier as (
    select
        model,
        count(*) as folds,
        sum(test_users) as test_users,
        sum(differing_users) as differing_users,
        sum(test_users * margin) / sum(test_users) as margin,
        sum(test_users * (mean_square - margin * margin)) / sum(test_users) as user_variance,
        coalesce(var_samp(margin), 0) as fold_variance
    from fold_margins
    where not is_latest
    group by model
)

-- A fold with few hits understates its own spread, and folds can differ by more than their users explain.
select
    latest.model,
    latest.margin as latest_margin,
    earlier.margin as earlier_margin,
    earlier.folds as earlier_folds,
    sqrt(greatest(
        greatest(earlier.user_variance, latest.mean_square - latest.margin * latest.margin) / latest.test_users
        + earlier.user_variance / earlier.test_users,
        earlier.fold_variance * (1 + 1 / earlier.folds)
    )) as standard_error,
    least(latest.test_users, earlier.test_users) >= {{ recaudit.least_sample() }}
    and latest.differing_users + earlier.differing_users >= {{ recaudit.least_hits() }} as is_enough
from fold_margins as latest
inner join earlier on latest.model = earlier.model
where latest.is_latest
