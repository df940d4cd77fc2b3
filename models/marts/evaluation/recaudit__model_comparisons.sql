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
        scores.test_cases
    from {{ ref('int_recaudit__runs') }} as runs
    inner join {{ ref('int_recaudit__run_scores') }} as scores on runs.run_key = scores.run_key
    inner join {{ ref('int_recaudit__run_models') }} as models
        on scores.run_key = models.run_key and scores.model = models.model
    inner join {{ ref('int_recaudit__run_models') }} as baselines
        on models.run_key = baselines.run_key and models.model_order > baselines.model_order
    where runs.experiment = 'none'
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

-- A case that both models miss adds nothing to any sum, so only hits are read.
case_differences as (
    select
        {% for metric in recaudit.metrics() -%}
            sum(case when sides.sign = 1 then hits.{{ metric }} else -hits.{{ metric }} end) as {{ metric }},
        {% endfor -%}
        sides.pair_key
    from sides
    inner join {{ ref('int_recaudit__hit_scores') }} as hits
        on sides.run_key = hits.run_key and sides.k = hits.k and sides.model = hits.model
    where hits.target_kind = 'all'
    group by sides.pair_key, hits.user_key
),

moments as (
    select
        {% for metric in recaudit.metrics() -%}
            {{ recaudit.mean_score('cases.' ~ metric, 'pairs.test_cases') }} as {{ metric }}_mean,
            {{ recaudit.mean_score(
                'cast(power(cases.' ~ metric ~ ', 2) as decimal(18, 17))', 'pairs.test_cases'
            ) }} as {{ metric }}_square,
        {% endfor -%}
        pairs.pair_key,
        pairs.test_cases
    from pairs
    left join case_differences as cases on pairs.pair_key = cases.pair_key
    group by pairs.pair_key, pairs.test_cases
),

differences as (
    {% for metric in recaudit.metrics() -%}
        select
            pair_key,
            test_cases,
            '{{ metric }}' as metric,
            {{ metric }}_mean as difference,
            {{ metric }}_square - power({{ metric }}_mean, 2) as variance
        from moments
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

errors as (
    select
        *,
        case
            when test_cases = 1 then null
            -- What rounding leaves when every case differs by the same amount.
            when variance <= 1e-10 * power(difference, 2) then 0
            else sqrt(variance / (test_cases - 1))
        end as standard_error
    from differences
),

tests as (
    select
        pairs.*,
        errors.metric,
        errors.difference,
        errors.standard_error,
        case
            when errors.standard_error > 0
                then {{ recaudit.normal_p_value('errors.difference / errors.standard_error') }}
            when abs(errors.difference) < 1e-12 then 1
            -- With no spread there is no z, but the sign test is exact.
            else power(0.5, errors.test_cases - 1)
        end as p_value
    from errors
    inner join pairs on errors.pair_key = pairs.pair_key
),

holm_steps as (
    select
        *,
        p_value * row_number() over (
            partition by run_key, k, metric order by p_value desc, pair_key desc
        ) as p_scaled
    from tests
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
    least(1, max(p_scaled) over (partition by run_key, k, metric order by p_value, pair_key)) as p_adjusted
from holm_steps
order by pair_key, metric
