{{ config(materialized='view') }}

{%- set log = ref('stg_recaudit__log') %}
{%- set grain = 'user_key, item_key' ~ (', occurred_us' if recaudit.setting('repeats') == 'keep' else '') %}

with keyed as (
    select
        users.user_key,
        items.item_key,
        log.occurred_us,
        log.sequence_number,
        log.file_order
    from {{ log }} as log
    inner join {{ ref('int_recaudit__user_keys') }} as users on log.user_id = users.user_id
    inner join {{ ref('int_recaudit__item_keys') }} as items on log.item_id = items.item_id
    where log.dropped_by is null and users.in_window
)

{% if recaudit.is_sequenced() or recaudit.setting('tie_break') == 'file_order' %}
    select *
    from keyed
    qualify row_number() over (partition by {{ grain }} order by occurred_us, sequence_number nulls last, file_order) = 1
{% else %}
    -- With nothing but the time to order by, a minimum does the work of a sort.
    select
        user_key,
        item_key,
        min(occurred_us) as occurred_us,
        cast(null as int) as sequence_number,
        cast(null as int) as file_order
    from keyed
    group by {{ grain }}
{% endif %}
