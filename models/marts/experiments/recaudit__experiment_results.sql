{{ config(alias='experiment_results') }}

{%- set metric = recaudit.setting('primary_metric') %}

with removals as (
    select
        run_key,
        count(distinct user_key) as users
    from {{ ref('int_recaudit__removed_rows') }}
    group by run_key
),

means as (
    select
        runs.cohort,
        runs.experiment,
        scores.model,
        scores.k,
        min(runs.run_key) as first_run_key,
        min(runs.split) as split,
        coalesce(max(removals.users), 0) as shortened_users,
        count(*) as seeds,
        min(scores.test_cases) as test_cases,
        round(avg(scores.hit_rate), 12) as hit_rate,
        round(avg(scores.ndcg), 12) as ndcg,
        round(stddev_samp(scores.hit_rate), 12) as hit_rate_spread,
        round(stddev_samp(scores.ndcg), 12) as ndcg_spread,
        round(max(reference.hit_rate), 12) as reference_hit_rate,
        round(max(reference.ndcg), 12) as reference_ndcg,
        round(avg(scores.{{ metric }}) / nullif(max(reference.{{ metric }}), 0), 12) - 1 as relative_change
    from {{ ref('int_recaudit__runs') }} as runs
    inner join {{ ref('int_recaudit__run_scores') }} as scores on runs.run_key = scores.run_key
    left join {{ ref('int_recaudit__run_scores') }} as reference
        on runs.reference_run_key = reference.run_key and scores.model = reference.model and scores.k = reference.k
    left join removals on runs.run_key = removals.run_key
    where
        not runs.is_unchanged
        and runs.experiment != 'configured_ties'
        and (runs.experiment != 'usual_split' or runs.models = 'all')
    group by runs.cohort, runs.experiment, scores.model, scores.k
),

margins as (
    select
        cohort,
        experiment,
        model,
        k,
        round(
            {{ recaudit.z_95() }} * stddev_samp(score - reference_score) / sqrt(count(*))
            / nullif(avg(reference_score), 0), 10
        ) as margin
    from {{ ref('int_recaudit__experiment_users') }}
    group by cohort, experiment, model, k
)

select
    means.cohort,
    means.experiment,
    means.model,
    means.k,
    means.seeds,
    means.test_cases,
    means.hit_rate,
    means.ndcg,
    means.hit_rate_spread,
    means.ndcg_spread,
    means.reference_hit_rate,
    means.reference_ndcg,
    means.hit_rate / nullif(means.reference_hit_rate, 0) - 1 as hit_rate_change,
    means.ndcg / nullif(means.reference_ndcg, 0) - 1 as ndcg_change,
    means.relative_change,
    means.relative_change - margins.margin as relative_change_low,
    means.relative_change + margins.margin as relative_change_high,
    means.split,
    means.shortened_users
from means
left join margins
    on
        means.cohort = margins.cohort
        and means.experiment = margins.experiment
        and means.model = margins.model
        and means.k = margins.k
order by means.first_run_key, means.model, means.k
