{{ config(alias='paper_comparison') }}

{%- set preset = recaudit.setting('preset') %}
{%- set paper, dataset, dataset_rows = {
    'popularity_paper': ('popularity', 'MovieLens 20M', 20000263),
    'movielens1518': ('mechanism', 'MovieLens 25M', 25000095),
}.get(preset, (none, '', 0)) %}
{%- set overridden = [] %}
{%- for name, value in recaudit.settings_presets().get(preset, {}).items() if recaudit.setting(name) != value %}
    {%- do overridden.append('recaudit_' ~ name) %}
{%- endfor %}

with scores as (
    select
        model,
        k,
        test_cases,
        hit_rate,
        ndcg
    from {{ ref('recaudit__leaderboard') }}
    where cohort = 'all' and k in (5, 10)
),

table_one as (
    {% for metric in ['hit_rate', 'ndcg'] -%}
        select
            concat('{{ metric }}@', k) as metric,
            max({{ metric }}) filter (where model = 'most_pop') as most_pop,
            max({{ metric }}) filter (where model = 'recent_pop') as recent_pop,
            max({{ metric }}) filter (where model = 'decay_pop') as decay_pop
        from scores
        group by k
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

baselines as (
    select
        min(recent_pop / nullif(most_pop, 0)) - 1 as smallest_gain,
        max(recent_pop / nullif(most_pop, 0)) - 1 as largest_gain,
        count(*) filter (where decay_pop > greatest(most_pop, recent_pop)) as decay_pop_wins
    from table_one
),

earlier as (
    select count(*) as items
    from {{ ref('int_recaudit__items') }}
    where released_us < {{ recaudit.setting_us('activity_from') or 0 }}
),

summary as (
    select * from {{ ref('recaudit__dataset_summary') }}
),

bursts as (
    select * from {{ ref('recaudit__burstiness') }}
),

activity as (
    select * from {{ ref('recaudit__activity_groups') }}
),

fields as (
    select * from {{ ref('recaudit__receptive_fields') }}
),

genres as (
    select * from {{ ref('recaudit__genre_consistency') }}
),

pools as (
    select * from {{ ref('recaudit__candidate_pools') }}
    where cohort != 'all'
),

shuffles as (
    select * from {{ ref('recaudit__experiment_results') }}
    where cohort != 'all' and model = 'sasrec' and k = 10
),

-- Each line measures one kind of figure. Lines that share a measure and a cohort are averaged below.
-- noqa: disable=LT09,LT11,AL03,LT02
measurements (measure, cohort, measured) as (
    select 'years', cohort, year(last_at) - year(first_at) from summary
    union all select 'test_cases', 'all', test_cases from scores
    union all select concat('most_pop.', metric), 'all', most_pop from table_one
    union all select concat('recent_pop.', metric), 'all', recent_pop from table_one
    union all select concat('decay_pop.', metric), 'all', decay_pop from table_one
    union all select 'recent_pop.smallest_gain', 'all', smallest_gain from baselines
    union all select 'recent_pop.largest_gain', 'all', largest_gain from baselines
    union all select 'decay_pop.wins', 'all', decay_pop_wins from baselines
    union all select 'activity_users', 'all', sum(users) from activity
    union all select concat('group_', activity_group, '.min_rows'), 'all', min_rows from activity
    union all select concat('group_', activity_group, '.max_rows'), 'all', max_rows from activity
    union all select concat('group_', activity_group, '.popular_share'), 'all', popular_share from activity
    union all select 'earlier_items', 'all', items from earlier
    union all select 'largest_chance', 'all', {{ recaudit.setting('popular_top') }} / nullif(items, 0) from earlier
    union all select 'users', cohort, users from summary
    union all select 'items', cohort, items from summary
    union all select 'interactions', cohort, interactions from summary
    union all select 'mean_per_user', cohort, mean_per_user from summary
    union all select 'mean_per_item', cohort, mean_per_item from summary
    union all select 'median_per_user', cohort, median_per_user from summary
    union all select 'single_day_share', cohort, single_day_share from bursts
    union all select 'five_active_days_share', cohort, five_active_days_share from bursts
    union all select 'tied_share', cohort, tied_share from bursts
    union all select 'staged_users', cohort, users from fields
    union all select concat('stage_', stage, '.items'), cohort, items from fields
    union all select concat('stage_', stage, '.iou'), cohort, iou_with_previous from fields
    union all select 'first_share', cohort, first_share from genres
    union all select 'last_share', cohort, last_share from genres
    union all select 'pool_ratio', 'yearly_mean', last_items / first_items from pools
    union all select concat(experiment, '.reference_hit_rate'), 'yearly_mean', reference_hit_rate from shuffles
    union all select concat(experiment, '.reference_ndcg'), 'yearly_mean', reference_ndcg from shuffles
    union all select concat(experiment, '.hit_rate'), 'yearly_mean', hit_rate from shuffles
    union all select concat(experiment, '.ndcg'), 'yearly_mean', ndcg from shuffles
    union all select concat(experiment, '.hit_rate_decrease'), 'yearly_mean', -hit_rate_change from shuffles
    union all select concat(experiment, '.ndcg_decrease'), 'yearly_mean', -ndcg_change from shuffles
),
-- noqa: enable=all

means as (
    select
        measure,
        cohort,
        round(avg(measured), 10) as measured
    from measurements
    group by measure, cohort
),

input_size as (
    select count(*) as input_rows from {{ ref('stg_recaudit__log') }}
)

select
    figures.figure_order,
    figures.paper,
    figures.source,
    figures.figure,
    figures.published,
    means.measured,
    round(means.measured - figures.published, 10) as difference,
    input_size.input_rows = {{ dataset_rows }} as is_paper_input,
    case
        when input_size.input_rows != {{ dataset_rows }}
            then printf(
                'The input is not that of the paper, so the figures need not agree: it has %,d rows, and %s has %,d.',
                input_size.input_rows, '{{ dataset }}', {{ dataset_rows }}
            )
        else {{ recaudit.literal('Changed from the preset: ' ~ overridden | join(', ') ~ '.' if overridden else none) }}
    end as note
from {{ recaudit.published_figures() }} as figures
cross join input_size
left join means on figures.measure = means.measure and figures.cohort = means.cohort
where figures.paper = {{ recaudit.literal(paper) }}
order by figures.figure_order
