{{ config(alias='item_popularity') }}

with counts as (
    select
        item_key,
        {{ recaudit.period_of('occurred_us') }} as period_key,
        count(*) as interactions
    from {{ ref('int_recaudit__interactions') }}
    group by item_key, period_key
),

ranked as (
    select
        *,
        row_number() over (partition by period_key order by interactions desc, item_key asc) as rank
    from counts
),

leaders as (
    select distinct item_key
    from ranked
    where rank = 1
)

select
    items.item_id,
    catalogue.title,
    {{ recaudit.to_timestamp('cast(ranked.period_key as bigint) * ' ~ recaudit.period_us()) }} as period,
    ranked.interactions,
    ranked.rank
from ranked
inner join leaders on ranked.item_key = leaders.item_key
inner join {{ ref('int_recaudit__items') }} as items on ranked.item_key = items.item_key
left join {{ ref('stg_recaudit__items') }} as catalogue on items.item_id = catalogue.item_id
order by ranked.item_key, ranked.period_key
