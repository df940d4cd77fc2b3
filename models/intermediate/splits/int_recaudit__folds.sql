{{ config(post_hook="{{ recaudit.limit_folds(this) }}") }}

{%- set never, window_us = recaudit.never(), recaudit.duration_us('refit_every') %}
{%- set folds, until_us = recaudit.setting('folds'), recaudit.setting_us('test_until') %}

with test_rows as {{ recaudit.inlined() }} (
    select
        run_key,
        occurred_us as split_order
    from {{ ref('int_recaudit__split_rows') }}
    where split = 'backtest' and part = 'test' and {{ recaudit.is_backtest() | lower }}
),

test_ends as (
    select
        run_key,
        max(split_order) as last_us
    from test_rows
    group by run_key
),

{% if window_us %}
    windows as (
        select
            test_ends.run_key,
            log_cuts.test_from,
            {{ recaudit.explode(recaudit.series(0, 'least(' ~ recaudit.most_folds() ~ ', '
                ~ recaudit.divide_whole('test_ends.last_us - log_cuts.test_from', window_us) ~ ')')) }} as place
        from test_ends
        inner join {{ ref('int_recaudit__log_cuts') }} as log_cuts on test_ends.run_key = log_cuts.run_key
    ),

    bounds as (
        select
            run_key,
            test_from + place * {{ window_us }} as starts_us,
            least(starts_us + {{ window_us }}, {{ never if until_us is none else until_us }}) as ends_us
        from windows
    )
{% else %}
    -- depends_on: {{ ref('int_recaudit__log_cuts') }}
    cuts as (
        {{ recaudit.cuts_at('test_rows', recaudit.each(
            recaudit.series(0, folds - 1), 'fold', recaudit.divide_whole('fold * total', folds)
        )) }}
    ),

    bounds as (
        select
            cuts.run_key,
            cuts.cut as starts_us,
            coalesce(
                lead(cuts.cut) over (partition by cuts.run_key order by cuts.cut),
                {{ 'test_ends.last_us + 1' if until_us is none else until_us }}
            ) as ends_us
        from cuts
        inner join test_ends on cuts.run_key = test_ends.run_key
        group by cuts.run_key, cuts.cut, test_ends.last_us
    )
{% endif %}

select
    bounds.run_key,
    cast(row_number() over (partition by bounds.run_key order by bounds.starts_us) as int) as fold_key,
    bounds.starts_us,
    bounds.ends_us,
    bounds.starts_us as learns_until_us,
    bounds.ends_us <= span.last_us or {{ (window_us is none) | lower }} as is_finished
from bounds
cross join {{ ref('int_recaudit__log_span') }} as span

union all

select
    run_key,
    1 as fold_key,
    -{{ never }} as starts_us,
    {{ never }} as ends_us,
    {{ never }} as learns_until_us,
    true as is_finished
from {{ ref('int_recaudit__runs') }}
where split != 'backtest'
