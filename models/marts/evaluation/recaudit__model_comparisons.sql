{{ config(alias='model_comparisons') }}

-- Each two models once, with the simpler one as the baseline.
with pairs as (
    select
        row_number() over (order by runs.run_key, scores.k, models.model_order, baselines.model_order) as pair_key,
        runs.run_key,
        runs.cohort,
        scores.model,
        baselines.model as baseline,
        scores.k,
        scores.test_cases,
        scores.test_users
    from {{ ref('int_recaudit__runs') }} as runs
    inner join {{ ref('int_recaudit__run_scores') }} as scores on runs.run_key = scores.run_key
    inner join {{ ref('int_recaudit__run_models') }} as models
        on scores.run_key = models.run_key and scores.model = models.model
    inner join {{ ref('int_recaudit__run_models') }} as baselines
        on models.run_key = baselines.run_key and models.model_order > baselines.model_order
    where runs.is_unchanged
),

signs as (
    select {{ recaudit.explode(recaudit.array([1, -1])) }} as sign
),

sides as (
    select
        pairs.pair_key,
        pairs.run_key,
        pairs.k,
        signs.sign,
        case when signs.sign = 1 then pairs.model else pairs.baseline end as model
    from pairs
    cross join signs
),

-- A user whom both models miss adds nothing to any sum, so only hits are read.
user_differences as (
    select
        {% for metric in recaudit.metrics() -%}
            sum(case when sides.sign = 1 then hits.{{ metric }} else -hits.{{ metric }} end) as {{ metric }},
        {% endfor -%}
        sides.pair_key
    from sides
    inner join {{ ref('int_recaudit__user_hits') }} as hits
        on sides.run_key = hits.run_key and sides.k = hits.k and sides.model = hits.model
    group by sides.pair_key, hits.user_key
),

moments as (
    select
        {% for metric in recaudit.metrics() -%}
            {{ recaudit.mean_score('users.' ~ metric, 'pairs.test_users') }} as {{ metric }}_mean,
            {{ recaudit.mean_square('users.' ~ metric, 'pairs.test_users') }} as {{ metric }}_square,
            count(*) filter (where abs(users.{{ metric }}) > {{ recaudit.rounding_error() }}) as {{ metric }}_users,
        {% endfor -%}
        pairs.pair_key,
        pairs.test_users
    from pairs
    left join user_differences as users on pairs.pair_key = users.pair_key
    group by pairs.pair_key, pairs.test_users
),

differences as (
    {% for metric in recaudit.metrics() -%}
        select
            pair_key,
            '{{ metric }}' as metric,
            {{ metric }}_mean as difference,
            {{ recaudit.standard_error(metric ~ '_mean', metric ~ '_square', 'test_users') }} as standard_error,
            {{ metric }}_users as differing_users
        from moments
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

tests as (
    select
        pairs.*,
        differences.metric,
        differences.difference,
        differences.standard_error,
        differences.differing_users,
        {{ recaudit.paired_p_value('differences.difference', 'differences.standard_error', 'pairs.test_users') }}
            as p_value
    from differences
    inner join pairs on differences.pair_key = pairs.pair_key
),

corrected as (
    {{ recaudit.with_holm('tests', 'run_key, k, metric', 'pair_key') }}
)

select
    cohort,
    model,
    baseline,
    k,
    metric,
    test_cases,
    difference,
    difference - {{ recaudit.z_95() }} * standard_error as difference_low,
    difference + {{ recaudit.z_95() }} * standard_error as difference_high,
    standard_error,
    p_value,
    p_adjusted,
    test_users,
    differing_users
from corrected
order by pair_key, metric
