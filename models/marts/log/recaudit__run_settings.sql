{{ config(alias='run_settings', materialized=recaudit.view()) }}

with facts (var, value) as (
    values
        ('version', '{{ recaudit.version() }}'),
        ('engine', '{{ target.type }}'),
        ('built_at', '{{ run_started_at.isoformat(timespec="seconds") }}'),
        ('data', '{{ "the synthetic demo log" if recaudit.reads_demo() else "your log" }}')
)

select
    concat('recaudit_', name) as var,
    shown as value
from {{ ref('int_recaudit__settings') }}
union all
select
    'given' as var,
    {{ recaudit.joined('case when is_given then name end', ' ', 'name') }} as value
from {{ ref('int_recaudit__settings') }}
union all
select
    var,
    value
from facts
union all
select
    'build_finished' as var,
    cast(bool_or(finished) as string) as value
from {{ recaudit.build_state() }}
