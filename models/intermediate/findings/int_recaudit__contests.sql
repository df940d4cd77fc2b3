{% set metric, k = recaudit.setting('primary_metric'), recaudit.max_k() %}

with scores as (
    select * from {{ ref('recaudit__leaderboard') }}
    where cohort = 'all' and k = {{ k }}
),

best_built_in as (
    select model from scores
    where kind != 'own'
    order by score desc, model asc
    limit 1
),

pairs as (
    select
        'beats_popularity' as finding,
        scores.model,
        best.model as baseline
    from scores
    inner join {{ ref('int_recaudit__best_baselines') }} as best on {{ recaudit.is_main('best.run_key') }}
    where scores.kind != 'popularity'

    union all

    select
        'beats_simple_models' as finding,
        scores.model,
        best_built_in.model as baseline
    from scores
    cross join best_built_in
    where scores.kind = 'own'

    union all

    select
        'beats_incumbent' as finding,
        model,
        {{ recaudit.literal(recaudit.setting('incumbent')) }} as baseline
    from scores
    where kind = 'own' and model != {{ recaudit.literal(recaudit.setting('incumbent')) }}
),

-- Each two models are compared once, in either order.
comparisons as (
    select
        pairs.*,
        case when stored.model = pairs.model then 1 else -1 end * stored.difference as difference,
        stored.standard_error,
        stored.p_value,
        stored.test_users,
        stored.differing_users
    from pairs
    inner join {{ ref('recaudit__model_comparisons') }} as stored
        on
            least(pairs.model, pairs.baseline) = least(stored.model, stored.baseline)
            and greatest(pairs.model, pairs.baseline) = greatest(stored.model, stored.baseline)
    where stored.cohort = 'all' and stored.k = {{ k }} and stored.metric = '{{ metric }}'
),

finished_folds as (
    select fold_scores.*
    from {{ ref('recaudit__fold_scores') }} as fold_scores
    semi join {{ ref('recaudit__folds') }} as folds
        on fold_scores.cohort = folds.cohort and fold_scores.fold = folds.fold and folds.is_finished
    where fold_scores.cohort = 'all' and fold_scores.k = {{ k }}
),

leads as (
    select
        pairs.finding,
        pairs.model,
        count(*) as finished_folds,
        count(*) filter (where models.{{ metric }} - baselines.{{ metric }} > {{ recaudit.rounding_error() }})
            as folds_ahead
    from pairs
    inner join finished_folds as models on pairs.model = models.model
    inner join finished_folds as baselines on pairs.baseline = baselines.model and models.fold = baselines.fold
    group by pairs.finding, pairs.model
),

-- Where an own model lacks some lists, the two are also compared on the cases that both answered.
gaps as (
    select model from {{ ref('recaudit__list_checks') }}
    where cases_without_list > 0
),

answered as (
    select
        matches.model,
        matches.case_key,
        matches.user_key
    from {{ ref('int_recaudit__list_matches') }} as matches
    semi join gaps on matches.model = gaps.model
    where matches.case_key is not null
),

shared_cases as (
    select
        pairs.finding,
        pairs.model,
        pairs.baseline,
        answered.case_key,
        answered.user_key
    from pairs
    inner join answered on answered.model in (pairs.model, pairs.baseline)
    group by pairs.finding, pairs.model, pairs.baseline, answered.case_key, answered.user_key
    having count(*) = max(
        case when pairs.model in (select gaps.model from gaps) then 1 else 0 end
        + case when pairs.baseline in (select gaps.model from gaps) then 1 else 0 end
    )
),

hits as (
    select * from {{ ref('int_recaudit__hit_scores') }}
    where {{ recaudit.is_main('run_key') }} and target_kind = 'all' and k = {{ k }}
),

shared_users as (
    select
        shared_cases.finding,
        shared_cases.model,
        avg(cast(coalesce(models.{{ metric }}, 0) - coalesce(baselines.{{ metric }}, 0) as double)) as difference
    from shared_cases
    left join hits as models on shared_cases.model = models.model and shared_cases.case_key = models.case_key
    left join hits as baselines
        on shared_cases.baseline = baselines.model and shared_cases.case_key = baselines.case_key
    group by shared_cases.finding, shared_cases.model, shared_cases.user_key
),

on_shared_cases as (
    select
        finding,
        model,
        round(avg(difference), 12) as difference
    from shared_users
    group by finding, model
)

select
    comparisons.finding,
    comparisons.model,
    scores.kind,
    comparisons.baseline,
    scores.score,
    baselines.score as baseline_score,
    comparisons.difference,
    comparisons.standard_error,
    comparisons.p_value,
    comparisons.test_users,
    comparisons.differing_users,
    greatest(scores.hit_users, baselines.hit_users) as hit_users,
    coalesce(leads.folds_ahead, 0) as folds_ahead,
    coalesce(leads.finished_folds, 0) as finished_folds,
    on_shared_cases.difference as difference_with_lists
from comparisons
inner join scores on comparisons.model = scores.model
inner join scores as baselines on comparisons.baseline = baselines.model
left join leads on comparisons.finding = leads.finding and comparisons.model = leads.model
left join on_shared_cases on comparisons.finding = on_shared_cases.finding and comparisons.model = on_shared_cases.model
