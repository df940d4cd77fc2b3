{{ config(materialized=recaudit.view()) }}

{%- set base_log = ref('base_recaudit__log') %}
{%- set stored = recaudit.column_types(base_log) if recaudit.is_building() else {} %}
{%- set occurred_us = recaudit.read_time_column(base_log) %}
{%- set step_us = recaudit.duration_us('time_step') %}
{%- set stepped_us = recaudit.time_bucket('(' ~ occurred_us ~ ')', step_us) ~ ' * ' ~ step_us %}
{%- set dropped_by -%}
    case
        when left_out_for is null then case when {{ occurred_us }} is null then 'unreadable' end
        when left_out_for = 'missing_fields' then left_out_for
        when left_out_for in ('where', 'min_rating') and {{ occurred_us }} is not null then left_out_for
        else 'unreadable'
    end
{%- endset %}
{%- do recaudit.check_log(base_log, dropped_by) %}
{%- set respelled = ref('base_recaudit__respelled_ids') %}
{%- set respelled_roles = recaudit.first_column('select distinct role from ' ~ respelled ~ ' order by role') %}

select
    {% for role in ['user', 'item'] -%}
        {{ 'coalesce(%s_ids.id, %s_id) as' % (role, role) if role in respelled_roles }} {{ role }}_id,
    {% endfor -%}
    {{ stepped_us if step_us else occurred_us }} as occurred_us,
    {{ 'sequence_number' if 'sequence_number' in stored else 'cast(null as bigint) as sequence_number' }},
    {{ 'file_order' if 'file_order' in stored else 'cast(null as bigint) as file_order' }},
    {{ 'event' if 'event' in stored else 'cast(null as string) as event' }},
    {{ 'segments' if 'segments' in stored else recaudit.array(['cast(null as string)']) ~ ' as segments' }},
    {{ 'value' if 'value' in stored else 'cast(null as double) as value' }},
    -- Unless they are skipped, the check has left no unreadable rows to look for.
    {{ dropped_by if recaudit.setting('skip_bad_rows') else 'left_out_for' }} as dropped_by
from {{ base_log }}
{% for role in respelled_roles -%}
    left join {{ respelled }} as {{ role }}_ids
        on {{ role }}_ids.role = '{{ role }}' and {{ role }}_id = {{ role }}_ids.spelling
{% endfor %}
