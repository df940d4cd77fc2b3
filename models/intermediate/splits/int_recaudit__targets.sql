with case_rows as (
    select test_rows.*
    from {{ ref('int_recaudit__test_rows') }} as test_rows
    semi join {{ ref('int_recaudit__cases') }} as cases
        on test_rows.run_key = cases.run_key and test_rows.user_key = cases.user_key
),

seen as {{ recaudit.inlined() }} (
    select * from {{ ref('int_recaudit__run_rows') }}
    where is_seen
),

repeats as (
    select distinct
        seen.run_key,
        seen.user_key,
        seen.item_key
    from seen
    semi join case_rows
        on
            seen.run_key = case_rows.run_key
            and seen.user_key = case_rows.user_key
            and seen.item_key = case_rows.item_key
    where {{ (recaudit.setting('repeats') == 'keep') | lower }}
),

shared_instants as (
    select distinct
        seen.run_key,
        seen.user_key,
        seen.instant_first
    from seen
    semi join case_rows
        on
            seen.run_key = case_rows.run_key
            and seen.user_key = case_rows.user_key
            and seen.instant_first = case_rows.instant_first
    where seen.instant_first < seen.instant_last
)

select
    case_rows.run_key,
    case_rows.user_key,
    case_rows.item_key,
    bool_or(repeats.run_key is not null) as is_repeat,
    bool_or(run_items.interactions = 0) as is_cold,
    bool_or(shared_instants.run_key is not null) as is_tied
from case_rows
inner join {{ ref('int_recaudit__run_items') }} as run_items
    on case_rows.run_key = run_items.run_key and case_rows.item_key = run_items.item_key
left join repeats
    on
        case_rows.run_key = repeats.run_key
        and case_rows.user_key = repeats.user_key
        and case_rows.item_key = repeats.item_key
left join shared_instants
    on
        case_rows.run_key = shared_instants.run_key
        and case_rows.user_key = shared_instants.user_key
        and case_rows.instant_first = shared_instants.instant_first
group by case_rows.run_key, case_rows.user_key, case_rows.item_key
