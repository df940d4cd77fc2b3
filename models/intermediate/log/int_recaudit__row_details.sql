{{ config(post_hook="{{ recaudit.require_value(this) }}") }}

{%- set segments = recaudit.setting('segments') %}
{%- set least_segments = [] %}
{%- for place in range(1, 1 + [segments | length, 1] | max) %}
    {%- do least_segments.append('min(' ~ recaudit.element('log.segments', place) ~ ')') %}
{%- endfor %}

-- Lines for one item at one time are one interaction, which is worth what they are together.
select
    users.user_key,
    items.item_key,
    log.occurred_us,
    {{ recaudit.array(least_segments) }} as segments,
    cast(sum(cast(log.value as decimal(30, 9))) as double) as value
from {{ ref('stg_recaudit__log') }} as log
inner join {{ ref('int_recaudit__users') }} as users on log.user_id = users.user_id
inner join {{ ref('int_recaudit__items') }} as items on log.item_id = items.item_id
where log.dropped_by is null and {{ recaudit.has_details() | lower }}
group by users.user_key, items.item_key, log.occurred_us
