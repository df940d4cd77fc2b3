with histories as (
    select
        user_key,
        count(*) as interactions,
        min(occurred_us) as first_us,
        max(occurred_us) as last_us,
        max(instant_first) as last_instant_first
    from {{ ref('int_recaudit__interactions') }}
    group by user_key
)

select
    histories.user_key,
    user_keys.user_id,
    cast(year({{ recaudit.to_timestamp('histories.last_us') }}) as string) as cohort,
    histories.interactions,
    histories.first_us,
    histories.last_us,
    histories.last_instant_first
from histories
inner join {{ ref('int_recaudit__user_keys') }} as user_keys on histories.user_key = user_keys.user_key
