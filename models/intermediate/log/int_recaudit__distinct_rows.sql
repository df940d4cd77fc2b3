{{ config(materialized=recaudit.view()) }}

{%- set keyed = ref('int_recaudit__keyed_rows') %}
{%- set needs_sort = recaudit.is_sequenced() or recaudit.setting('tie_break') == 'file_order' %}
{%- set grain = 'user_key, item_key' ~ (', occurred_us' if recaudit.setting('repeats') == 'keep' else '') %}

{% if not recaudit.has_repeats(keyed) %}
    select * from {{ keyed }}
{% elif needs_sort %}
    select *
    from {{ keyed }}
    qualify row_number() over (partition by {{ grain }} order by occurred_us, sequence_number nulls last, file_order) = 1
{% else %}
    -- With nothing but the time to order by, a minimum does the work of a sort.
    select
        user_key,
        item_key,
        min(occurred_us) as occurred_us,
        cast(null as int) as sequence_number,
        cast(null as int) as file_order
    from {{ keyed }}
    group by {{ grain }}
{% endif %}
