{{ config(materialized=recaudit.view()) }}

{%- set reordered_rows = ref('int_recaudit__reordered_rows') %}
{%- set reorders = 'reorder_ties' in recaudit.setting('experiments') %}
{%- set as_logged = 'interactions.user_position' %}
{%- set position = 'coalesce(reordered.new_position, ' ~ as_logged ~ ')' if reorders else as_logged %}

with placed as (
    select
        cuts.run_key,
        cuts.split,
        cuts.models,
        cuts.is_unchanged,
        interactions.user_key,
        interactions.item_key,
        interactions.occurred_us,
        {{ position }} as user_position,
        interactions.instant_first,
        interactions.instant_last,
        {% if recaudit.experiment_plan() | length > 1 -%}
            case
                when cuts.is_by_position then {{ position }} else interactions.{{ recaudit.split_order() }}
            end as split_order,
        {%- else -%}
            interactions.{{ recaudit.split_order() }} as split_order,
        {%- endif %}
        cuts.last_position,
        cuts.validation_from,
        cuts.test_from,
        cuts.unused_from,
        cuts.known_until
    from {{ ref('int_recaudit__interactions') }} as interactions
    inner join {{ ref('int_recaudit__cuts') }} as cuts on interactions.user_key = cuts.user_key
    {% if reorders -%}
        left join {{ reordered_rows }} as reordered
            on
                cuts.run_key = reordered.run_key
                and interactions.user_key = reordered.user_key
                and interactions.user_position = reordered.user_position
    {%- endif %}
)

-- A filter on the run's own columns applies before the log is read, which a join with the runs would not.
select
    run_key,
    split,
    models,
    is_unchanged,
    user_key,
    item_key,
    occurred_us,
    user_position,
    instant_first,
    instant_last,
    split_order < known_until as is_known,
    case
        when split_order >= unused_from then 'unused'
        when split_order >= test_from then 'test'
        when split_order >= validation_from then 'validation'
        else 'train'
    end as part
from placed
{% if 'first_stage' in recaudit.setting('experiments') -%}
    where user_position <= last_position
{%- endif %}
