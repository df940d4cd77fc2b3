{%- set names_sequence = recaudit.setting('columns').get('sequence', 'none') != 'none' %}

with case_rows as (
    select
        case_rows.*,
        cases.history_end,
        case_rows.occurred_us - cases.history_last_us as gap_us
    from {{ ref('int_recaudit__case_rows') }} as case_rows
    inner join {{ ref('int_recaudit__cases') }} as cases
        on case_rows.run_key = cases.run_key and case_rows.case_key = cases.case_key
),

seen as {{ recaudit.inlined() }} (
    select * from {{ ref('int_recaudit__run_rows') }}
    where is_seen
),

seen_items as (
    select
        seen.run_key,
        seen.user_key,
        seen.item_key,
        min(seen.user_position) as first_position
    from seen
    semi join case_rows
        on
            seen.run_key = case_rows.run_key
            and seen.user_key = case_rows.user_key
            and seen.item_key = case_rows.item_key
    where {{ (recaudit.setting('repeats') == 'keep') | lower }}
    group by seen.run_key, seen.user_key, seen.item_key
),

seen_instants as (
    select
        seen.run_key,
        seen.user_key,
        seen.instant_first,
        min(seen.user_position) as first_position
    from seen
    semi join case_rows
        on
            seen.run_key = case_rows.run_key
            and seen.user_key = case_rows.user_key
            and seen.instant_first = case_rows.instant_first
    where seen.instant_first < seen.instant_last
    group by seen.run_key, seen.user_key, seen.instant_first
)

select
    case_rows.run_key,
    case_rows.case_key,
    case_rows.user_key,
    case_rows.item_key,
    bool_or(coalesce(seen_items.first_position <= case_rows.history_end, false)) as is_repeat,
    bool_or(fold_items.item_key is null) as is_cold,
    -- Only a sequence that the user vouches for tells rows that are moments apart from the lines of one basket.
    bool_or(
        coalesce(seen_instants.first_position <= case_rows.history_end, false)
        or (case_rows.gap_us between 0 and 999999 and not {{ names_sequence | lower }})
    ) as is_tied
from case_rows
left join {{ ref('int_recaudit__fold_items') }} as fold_items
    on
        case_rows.run_key = fold_items.run_key
        and case_rows.fold_key = fold_items.fold_key
        and case_rows.item_key = fold_items.item_key
left join seen_items
    on
        case_rows.run_key = seen_items.run_key
        and case_rows.user_key = seen_items.user_key
        and case_rows.item_key = seen_items.item_key
left join seen_instants
    on
        case_rows.run_key = seen_instants.run_key
        and case_rows.user_key = seen_instants.user_key
        and case_rows.instant_first = seen_instants.instant_first
group by case_rows.run_key, case_rows.case_key, case_rows.user_key, case_rows.item_key
