{{ config(pre_hook="{{ recaudit.check_split() }}", post_hook="{{ recaudit.check_own_lists(this) }}") }}

with test_users as (
    select
        users.user_key,
        users.user_id
    from {{ ref('int_recaudit__cases') }} as cases
    inner join {{ ref('int_recaudit__users') }} as users on cases.user_key = users.user_key
    where cases.run_key = 1
),

-- Ids are kept only where no key stands for them, so that millions of rows stay narrow.
keyed as (
    select
        lists.model,
        test_users.user_key,
        items.item_key,
        case when test_users.user_key is null then lists.user_id end as unknown_user_id,
        case when items.item_key is null then lists.item_id end as unknown_item_id,
        lists.item_id,
        lists.list_order
    from {{ ref('stg_recaudit__own_lists') }} as lists
    left join test_users on lists.user_id = test_users.user_id
    left join {{ ref('int_recaudit__items') }} as items on lists.item_id = items.item_id
    where {{ recaudit.has_own_lists() | lower }}
),

best_places as (
    select
        model,
        user_key,
        item_key,
        unknown_user_id,
        unknown_item_id,
        item_id,
        min(list_order) as list_order,
        cast(count(*) as int) as copies
    from keyed
    group by model, user_key, item_key, unknown_user_id, unknown_item_id, item_id
),

seen as (
    select
        user_key,
        item_key
    from {{ ref('int_recaudit__run_rows') }}
    where run_key = 1 and is_seen
    {% if recaudit.setting('repeats') == 'keep' -%}
        group by user_key, item_key
    {%- endif %}
),

marked as (
    select
        best_places.*,
        seen.item_key is not null as is_seen,
        best_places.user_key is not null
        {%- if recaudit.setting('exclude_seen') %} and seen.item_key is null{% endif %} as is_ranked
    from best_places
    left join seen on best_places.user_key = seen.user_key and best_places.item_key = seen.item_key
)

select
    model,
    user_key,
    item_key,
    unknown_user_id,
    unknown_item_id,
    copies,
    is_seen,
    case when is_ranked then cast(row_number() over (
        partition by model, user_key, unknown_user_id
        order by is_ranked desc, list_order asc, length(item_id) asc, item_id asc
    ) as int) end as rank
from marked
