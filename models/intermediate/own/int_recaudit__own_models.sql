{{ config(pre_hook="{{ recaudit.check_split() }}", post_hook="{{ recaudit.check_own_models(this) }}") }}

select distinct
    model,
    matched_by,
    is_driven,
    {{ recaudit.is_named_in('model', 'served') }} as is_served,
    {{ recaudit.is_named_in('model', 'lists_new_items') }} as lists_new_items,
    is_driven or {{ recaudit.is_named_in('model', 'served') }} or {{ (recaudit.claimed_split() is not none) | lower }}
        as is_verified
from {{ ref('int_recaudit__given_lists') }}
