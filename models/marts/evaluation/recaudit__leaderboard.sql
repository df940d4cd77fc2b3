{{ config(alias='leaderboard') }}

{% set primary = recaudit.setting('primary_metric') %}

with ks as ({{ recaudit.list_lengths() }}),

cohorts as (
    select
        cohort,
        count(*) as users
    from {{ ref('int_recaudit__users') }}
    group by cohort
),

runs as (
    select
        runs.run_key,
        runs.cohort,
        sum(cohorts.users) as users
    from {{ ref('int_recaudit__runs') }} as runs
    inner join cohorts on runs.cohort in ('all', cohorts.cohort)
    where runs.is_unchanged
    group by runs.run_key, runs.cohort
),

fold_items as (
    select * from {{ ref('int_recaudit__fold_items') }}
),

catalogues as (
    select
        run_key,
        count(distinct item_key) as items
    from fold_items
    group by run_key
),

listings as (
    select
        lists.run_key,
        cases.fold_key,
        lists.model,
        lists.item_key,
        lists.rank,
        count(*) as lists
    from {{ ref('int_recaudit__lists') }} as lists
    inner join {{ ref('int_recaudit__cases') }} as cases
        on lists.run_key = cases.run_key and lists.case_key = cases.case_key
    semi join runs on lists.run_key = runs.run_key
    group by lists.run_key, cases.fold_key, lists.model, lists.item_key, lists.rank
),

variety as (
    select
        listings.run_key,
        listings.model,
        ks.k,
        count(distinct listings.item_key) as items,
        sum(listings.lists * log2(runs.users / fold_items.users)) / sum(listings.lists) as novelty
    from listings
    inner join ks on listings.rank <= ks.k
    inner join runs on listings.run_key = runs.run_key
    inner join fold_items
        on
            listings.run_key = fold_items.run_key
            and listings.fold_key = fold_items.fold_key
            and listings.item_key = fold_items.item_key
    group by listings.run_key, listings.model, ks.k
)

select
    runs.cohort,
    scores.model,
    models.kind,
    scores.k,
    scores.test_cases,
    {% for metric in recaudit.metrics() -%}
        scores.{{ metric }},
    {% endfor -%}
    {{ recaudit.interval_end('scores', 'hit_rate', '-') }} as hit_rate_low,
    {{ recaudit.interval_end('scores', 'hit_rate', '+') }} as hit_rate_high,
    scores.{{ primary }} / nullif(most_pop.{{ primary }}, 0) - 1 as gain_over_most_pop,
    coalesce(variety.items / catalogues.items, 0) as catalogue_coverage,
    round(variety.novelty, 10) as novelty,
    scores.test_users,
    scores.hit_users,
    {{ recaudit.interval_end('scores', 'ndcg', '-') }} as ndcg_low,
    {{ recaudit.interval_end('scores', 'ndcg', '+') }} as ndcg_high,
    scores.{{ primary }} as score,
    {{ recaudit.interval_end('scores', primary, '-') }} as score_low,
    {{ recaudit.interval_end('scores', primary, '+') }} as score_high
from {{ ref('int_recaudit__run_scores') }} as scores
inner join runs on scores.run_key = runs.run_key
inner join {{ ref('int_recaudit__run_models') }} as models
    on scores.run_key = models.run_key and scores.model = models.model
left join {{ ref('int_recaudit__run_scores') }} as most_pop
    on scores.run_key = most_pop.run_key and scores.k = most_pop.k and most_pop.model = 'most_pop'
left join catalogues on scores.run_key = catalogues.run_key
left join variety on scores.run_key = variety.run_key and scores.model = variety.model and scores.k = variety.k
order by scores.run_key, scores.k, models.model_order
