-- Stray rows are the log's last, if they are under 0.1% of it and follow a gap of over a tenth of the time before.
with log as {{ recaudit.inlined() }} (
    select * from {{ ref('int_recaudit__interactions') }}
),

log_start as (
    select min(first_us) as first_us from {{ ref('int_recaudit__users') }}
),

-- Each bucket is a twentieth as long as the time before it, so none can hide such a gap, and the log needn't be sorted.
buckets as (
    select
        log_start.first_us,
        min(log.occurred_us) as from_us,
        max(log.occurred_us) as through_us,
        count(*) as interactions
    from log
    cross join log_start
    group by log_start.first_us, floor(ln(log.occurred_us - log_start.first_us + 1) / ln(1.05))
),

gaps as (
    select
        *,
        lag(through_us) over (order by from_us) as previous_us,
        sum(interactions) over (order by from_us desc) as rows_from_here,
        sum(interactions) over () as all_rows
    from buckets
),

judged as (
    select
        *,
        1000 * rows_from_here < all_rows and 10 * (from_us - previous_us) > previous_us - first_us as starts_strays
    from gaps
)

select
    min(first_us) as first_us,
    coalesce(min(previous_us) filter (where starts_strays), max(through_us)) as last_us,
    coalesce(min(from_us) filter (where starts_strays), {{ recaudit.never() }}) as stray_from_us,
    cast(coalesce(max(rows_from_here) filter (where starts_strays), 0) as bigint) as stray_rows
from judged
