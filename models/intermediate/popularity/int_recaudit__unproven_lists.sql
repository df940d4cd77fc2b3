-- A day's unproven lists, in batches by time. Batches grow geometrically, so that scores move by a small part within
-- each even when the day holds most of the rows, as the first day of a log does.
with timed as (
    select
        lists.run_key,
        lists.model_key,
        lists.user_key,
        lists.floor_standing,
        cases.as_of_us,
        cases.period_key,
        cases.day_key,
        cases.hidden_items,
        rank() over (partition by lists.run_key, lists.model_key, cases.day_key order by cases.as_of_us) as place_in_day
    from {{ ref('int_recaudit__shortlists') }} as lists
    inner join {{ ref('int_recaudit__popularity_cases') }} as cases
        on lists.run_key = cases.run_key and lists.model_key = cases.model_key and lists.user_key = cases.user_key
    where not lists.is_proven
)

select
    run_key,
    model_key,
    user_key,
    as_of_us,
    period_key,
    day_key,
    hidden_items,
    floor_standing,
    min(as_of_us) over (partition by run_key, model_key, day_key, floor(4 * ln(1 + place_in_day / 32))) as batch_us
from timed
