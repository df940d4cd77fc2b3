{%- set has_repeats = recaudit.setting('repeats') == 'keep' %}

with folds as (
    select
        run_key,
        fold_key,
        learns_until_us,
        lag(learns_until_us, 1, -{{ recaudit.never() }}) over (partition by run_key order by fold_key) as new_from_us
    from {{ ref('int_recaudit__folds') }}
),

-- Without repeats, each row is another user.
arrivals as {{ recaudit.inlined() }} (
    select
        run_key,
        item_key,
        occurred_us,
        cast(is_counted as int) as interactions,
        {{ 0 if has_repeats else 'cast(is_counted as int)' }} as users
    from {{ ref('int_recaudit__run_rows') }}
    {% if has_repeats %}
        union all
        select
            run_key,
            item_key,
            min(occurred_us) as occurred_us,
            0 as interactions,
            1 as users
        from {{ ref('int_recaudit__run_rows') }}
        where is_counted
        group by run_key, user_key, item_key
    {% endif %}
),

-- A row is counted once, for the first fold that learns from it.
additions as (
    select /*+ broadcast(folds) */
        arrivals.run_key,
        {{ 'folds.fold_key' if recaudit.is_backtest() else 1 }} as fold_key,
        arrivals.item_key,
        sum(arrivals.interactions) as interactions,
        sum(arrivals.users) as users
    from arrivals
    {% if recaudit.is_backtest() -%}
        inner join folds
            on
                arrivals.run_key = folds.run_key
                and arrivals.occurred_us >= folds.new_from_us
                and arrivals.occurred_us < folds.learns_until_us
    {% endif -%}
    group by arrivals.run_key, fold_key, arrivals.item_key
    having sum(arrivals.interactions) > 0
)

select /*+ broadcast(folds) */
    additions.run_key,
    folds.fold_key,
    additions.item_key,
    cast(sum(additions.interactions) as bigint) as interactions,
    cast(sum(additions.users) as bigint) as users
from additions
inner join folds on additions.run_key = folds.run_key and additions.fold_key <= folds.fold_key
group by additions.run_key, folds.fold_key, additions.item_key
