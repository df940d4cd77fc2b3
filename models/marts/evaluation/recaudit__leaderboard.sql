{{ config(alias='leaderboard') }}

{% set primary = recaudit.setting('primary_metric') %}
{% set run_rows = ref('int_recaudit__run_rows') %}
{% set run_items = ref('int_recaudit__run_items') %}

with ks as ({{ recaudit.list_lengths() }}),

cohorts as (
    select
        cohort,
        count(*) as users
    from {{ ref('int_recaudit__users') }}
    group by cohort
),

plain_runs as (
    select * from {{ ref('int_recaudit__runs') }}
    where experiment = 'none'
),

runs as (
    select
        runs.run_key,
        runs.cohort,
        sum(cohorts.users) as users
    from plain_runs as runs
    inner join cohorts on runs.cohort in ('all', cohorts.cohort)
    group by runs.run_key, runs.cohort
),

listable_items as (
    {% if recaudit.setting('repeats') == 'keep' %}
        select
            run_key,
            item_key,
            count(distinct user_key) as users
        from {{ run_rows }}
        where is_counted and run_key in (select plain_runs.run_key from plain_runs)
        group by run_key, item_key
    {% else %}
        -- Without repeats each row is another user, so the log needn't be read again.
        select
            run_key,
            item_key,
            interactions as users
        from {{ run_items }}
        where interactions > 0
    {% endif %}
),

catalogues as (
    select
        run_key,
        count(*) as items
    from listable_items
    group by run_key
),

listings as (
    select
        run_key,
        model,
        item_key,
        rank,
        count(*) as lists
    from {{ ref('int_recaudit__lists') }}
    where run_key in (select plain_runs.run_key from plain_runs)
    group by run_key, model, item_key, rank
),

variety as (
    select
        listings.run_key,
        listings.model,
        ks.k,
        count(distinct listings.item_key) as items,
        sum(listings.lists * log2(runs.users / listable_items.users)) / sum(listings.lists) as novelty
    from listings
    inner join ks on listings.rank <= ks.k
    inner join runs on listings.run_key = runs.run_key
    inner join listable_items
        on listings.run_key = listable_items.run_key and listings.item_key = listable_items.item_key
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
    {{ recaudit.wilson_bound('scores.hit_rate', 'scores.test_cases', '-') }} as hit_rate_low,
    {{ recaudit.wilson_bound('scores.hit_rate', 'scores.test_cases', '+') }} as hit_rate_high,
    scores.{{ primary }} / nullif(most_pop.{{ primary }}, 0) - 1 as gain_over_most_pop,
    coalesce(variety.items / catalogues.items, 0) as catalogue_coverage,
    round(variety.novelty, 10) as novelty
from {{ ref('int_recaudit__run_scores') }} as scores
inner join runs on scores.run_key = runs.run_key
inner join {{ ref('int_recaudit__run_models') }} as models
    on scores.run_key = models.run_key and scores.model = models.model
left join {{ ref('int_recaudit__run_scores') }} as most_pop
    on scores.run_key = most_pop.run_key and scores.k = most_pop.k and most_pop.model = 'most_pop'
left join catalogues on scores.run_key = catalogues.run_key
left join variety on scores.run_key = variety.run_key and scores.model = variety.model and scores.k = variety.k
order by scores.run_key, scores.k, models.model_order
