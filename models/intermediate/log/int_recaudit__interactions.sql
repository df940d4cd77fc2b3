{{ config(post_hook="{{ recaudit.require_interactions(this) }}") }}

{%- set seed = recaudit.setting('seed') %}
{%- set and_sequence = ', sequence_number' if recaudit.is_sequenced() else '' %}
{%- set tie_order = {
    'random': recaudit.seeded_hash(seed, ['users.user_id', 'items.item_id']),
    'item_id': 'instants.item_key',
    'file_order': 'instants.file_order',
}[recaudit.setting('tie_break')] %}

with kept as (
    {{ recaudit.without_too_rare(ref('int_recaudit__distinct_rows'), ref('int_recaudit__too_rare')) }}
),

instants as (
    select
        user_key,
        item_key,
        occurred_us{{ and_sequence }},
        file_order,
        cast(rank() over history as int) as instant_first,
        row_number() over history > rank() over history or coalesce(
            lead(occurred_us) over history = occurred_us
            {{ 'and lead(sequence_number) over history is not distinct from sequence_number' if and_sequence }},
            false
        ) as is_tied
    from kept
    window history as (partition by user_key order by occurred_us{{ and_sequence }} nulls last)
),

untied as (
    select
        user_key,
        item_key,
        occurred_us{{ and_sequence }},
        instant_first as user_position,
        instant_first,
        instant_first as instant_last
    from instants
    where not is_tied
),

-- Only tied rows pay for the hash, a second sort and a count.
tied as (
    select
        instants.user_key,
        instants.item_key,
        instants.occurred_us{{ and_sequence }},
        instants.instant_first - 1 + cast(row_number() over (
            partition by instants.user_key, instants.instant_first order by {{ tie_order }}
        ) as int) as user_position,
        instants.instant_first,
        instants.instant_first - 1 + cast(count(*) over (
            partition by instants.user_key, instants.instant_first
        ) as int) as instant_last
    from instants
    inner join {{ ref('int_recaudit__user_keys') }} as users on instants.user_key = users.user_key
    inner join {{ ref('int_recaudit__item_keys') }} as items on instants.item_key = items.item_key
    where instants.is_tied
),

ordered as (
    select * from untied
    union all
    select * from tied
)

{% if recaudit.setting('split') == 'random' %}
    select
        ordered.*,
        {{ recaudit.seeded_draw(seed, ["'split'", 'users.user_id', 'items.item_id', 'ordered.occurred_us']) }} as draw
    from ordered
    inner join {{ ref('int_recaudit__user_keys') }} as users on ordered.user_key = users.user_key
    inner join {{ ref('int_recaudit__item_keys') }} as items on ordered.item_key = items.item_key
{% else %}
    select * from ordered
{% endif %}
