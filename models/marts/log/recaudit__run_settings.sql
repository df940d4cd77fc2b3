{{ config(alias='run_settings') }}

-- Built before anything is read; the last hook sets `build_finished` once every model and test has passed.
select
    concat('recaudit_', name) as var,
    shown as value
from {{ ref('int_recaudit__settings') }}
union all
select
    var,
    value
from (
    values
    ('version', '{{ recaudit.version() }}'),
    ('built_at', '{{ run_started_at.isoformat(timespec="seconds") }}'),
    ('data', '{{ "the synthetic demo log" if recaudit.reads_demo() else "your log" }}'),
    ('build_finished', 'false')
) as facts (var, value)
