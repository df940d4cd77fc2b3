select
    user_key,
    {{ recaudit.utc_day_of('occurred_us') }} as utc_day,
    count(*) as interactions,
    count(*) filter (where instant_first < instant_last) as tied_interactions
from {{ ref('int_recaudit__interactions') }}
group by user_key, utc_day
