{{ config(post_hook="{{ recaudit.check_own_lists(this, ref('int_recaudit__cases')) }}") }}

-- Ids are kept only where no key stands for them, so that millions of rows stay narrow.
with best_places as (
    select
        lists.model,
        matches.matched_by,
        matches.case_key,
        matches.fold_key,
        matches.user_key,
        matches.history_end,
        case when matches.case_key is null then lists.list_id end as unmatched_id,
        lists.item_id,
        min(lists.list_order) as list_order,
        cast(count(*) as int) as copies
    from {{ ref('int_recaudit__given_lists') }} as lists
    inner join {{ ref('int_recaudit__list_matches') }} as matches
        on
            lists.model = matches.model
            and lists.list_id = matches.list_id
            and lists.as_of_us is not distinct from matches.as_of_us
    where {{ recaudit.has_own_lists() | lower }}
    group by 1, 2, 3, 4, 5, 6, 7, 8
),

seen as (
    select
        user_key,
        item_key,
        {{ 'min(user_position)' if recaudit.setting('repeats') == 'keep' else 'user_position' }} as first_position
    from {{ ref('int_recaudit__run_rows') }}
    where {{ recaudit.is_main('run_key') }} and is_seen
    {% if recaudit.setting('repeats') == 'keep' -%}
        group by user_key, item_key
    {%- endif %}
),

marked as (
    select
        best_places.*,
        items.item_key,
        coalesce(seen.first_position <= best_places.history_end, false) as is_seen,
        best_places.case_key is not null
        and not (is_seen and {{ recaudit.setting('exclude_seen') | lower }}) as is_ranked
    from best_places
    left join {{ ref('int_recaudit__items') }} as items on best_places.item_id = items.item_id
    left join seen on best_places.user_key = seen.user_key and items.item_key = seen.item_key
)

select
    model,
    matched_by,
    case_key,
    fold_key,
    item_key,
    unmatched_id,
    case when item_key is null then item_id end as unknown_item_id,
    copies,
    is_seen,
    case when is_ranked then cast(row_number() over (
        partition by model, case_key, unmatched_id
        order by is_ranked desc, list_order asc, length(item_id) asc, item_id asc
    ) as int) end as rank,
    is_ranked and coalesce(list_order = lag(list_order) over (
        partition by model, case_key, unmatched_id
        order by is_ranked desc, list_order asc, length(item_id) asc, item_id asc
    ), false) as is_tied,
    case when is_ranked and not is_seen and {{ recaudit.asks_again() | lower }} then cast(row_number() over (
        partition by model, case_key, unmatched_id order by is_seen, list_order, length(item_id), item_id
    ) as int) end as unseen_rank
from marked
