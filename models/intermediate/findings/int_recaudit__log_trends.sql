{%- set compared_folds = 5 %}

-- A fold that has just begun may hold only a weekend, so it counts once it is half over.
with folds as (
    select
        folds.fold_key,
        folds.starts_us,
        least(folds.ends_us, span.last_us + 1) as ends_us,
        row_number() over (order by folds.fold_key desc) - 1 as folds_back
    from {{ ref('int_recaudit__folds') }} as folds
    cross join {{ ref('int_recaudit__log_span') }} as span
    where
        {{ recaudit.is_main('folds.run_key') }} and {{ recaudit.is_backtest() | lower }}
        and (folds.is_finished or span.last_us - folds.starts_us >= folds.ends_us - span.last_us)
),

counts as (
    select /*+ broadcast(folds) */
        folds.fold_key,
        count(*) as interactions,
        count(distinct log.user_key) as users,
        count(*) filter (where log.user_position = 1) as new_users,
        count(*) filter (where log.instant_last > log.instant_first) as tied_rows
    from {{ ref('int_recaudit__interactions') }} as log
    inner join folds on log.occurred_us >= folds.starts_us and log.occurred_us < folds.ends_us
    where
        folds.folds_back <= {{ compared_folds }}
        and log.occurred_us >= (select min(earliest.starts_us) from folds as earliest)
    group by folds.fold_key
),

measures as (
    {% for measure, value in [
        ('rows a day', 'coalesce(counts.interactions, 0) * 864e8 / (folds.ends_us - folds.starts_us)'),
        ('share of new users', 'counts.new_users / counts.users'),
        ('share of tied times', 'counts.tied_rows / counts.interactions'),
    ] -%}
        select
            folds.folds_back,
            '{{ measure }}' as measure,
            cast({{ value }} as double) as value,
            coalesce(counts.users, 0) as users
        from folds
        left join counts on folds.fold_key = counts.fold_key
        where folds.folds_back <= {{ compared_folds }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    measure,
    max(value) filter (where folds_back = 0) as latest,
    min(value) filter (where folds_back > 0) as earlier_low,
    max(value) filter (where folds_back > 0) as earlier_high,
    max(users) filter (where folds_back = 0) as latest_users,
    avg(users) filter (where folds_back > 0) as earlier_users
from measures
group by measure
having count(*) > 1
