{{ config(alias='slice_scores') }}

{%- set primary = recaudit.setting('primary_metric') %}

with ks as ({{ recaudit.list_lengths() }}),

slices as (
    select
        target_kind,
        dimension,
        value,
        cast(sum(cases) as bigint) as test_cases,
        count(*) as test_users
    from {{ ref('int_recaudit__slice_users') }}
    group by target_kind, dimension, value
),

hits as (
    select * from {{ ref('int_recaudit__slice_hits') }}
),

best as (
    select model from {{ ref('int_recaudit__best_baselines') }}
    where {{ recaudit.is_main('run_key') }}
),

baseline_hits as (
    select hits.*
    from hits
    semi join best on hits.model = best.model
),

-- A user whom a model misses adds nothing to its sums, so only hits are read.
means as (
    select
        slices.*,
        models.model,
        {% for metric in recaudit.metrics() -%}
            {{ recaudit.mean_score('hits.' ~ metric, 'slices.test_users') }} as {{ metric }},
        {% endfor -%}
        {{ recaudit.mean_square('hits.' ~ primary, 'slices.test_users') }} as mean_square,
        {{ recaudit.mean_product('hits.' ~ primary, 'baseline_hits.' ~ primary, 'slices.test_users') }} as mean_product,
        ks.k
    from slices
    inner join {{ ref('int_recaudit__run_models') }} as models on {{ recaudit.is_main('models.run_key') }}
    cross join ks
    left join hits on slices.target_kind = hits.target_kind and models.model = hits.model and ks.k = hits.k
    left join baseline_hits
        on
            hits.target_kind = baseline_hits.target_kind
            and hits.user_key = baseline_hits.user_key
            and hits.k = baseline_hits.k
    group by
        slices.target_kind, slices.dimension, slices.value, slices.test_cases, slices.test_users, models.model, ks.k
),

paired as (
    select
        means.*,
        baselines.model as baseline,
        means.{{ primary }} - baselines.{{ primary }} as difference,
        means.mean_square - 2 * means.mean_product + baselines.mean_square as difference_square
    from means
    inner join means as baselines on means.target_kind = baselines.target_kind and means.k = baselines.k
    semi join best on baselines.model = best.model
),

tested as (
    select
        *,
        {{ recaudit.standard_error('difference', 'difference_square', 'test_users') }} as standard_error
    from paired
)

select
    dimension,
    value,
    model,
    k,
    test_cases,
    test_users,
    {% for metric in recaudit.metrics() -%}
        {{ metric }},
    {% endfor -%}
    baseline,
    difference,
    difference - {{ recaudit.z_95() }} * standard_error as difference_low,
    difference + {{ recaudit.z_95() }} * standard_error as difference_high,
    {{ recaudit.paired_p_value('difference', 'standard_error', 'test_users') }} as p_value
from tested
order by dimension, value, k, model
