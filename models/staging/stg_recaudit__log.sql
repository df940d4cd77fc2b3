{{ config(materialized='view') }}

{%- set base_log = ref('base_recaudit__log') %}
{%- set occurred_us = recaudit.read_time_column(base_log) %}
{{ recaudit.check_log(base_log, occurred_us) }}

select
    user_id,
    item_id,
    {{ occurred_us }} as occurred_us,
    sequence_number,
    file_order,
    {{ recaudit.log_dropped_by(occurred_us) }} as dropped_by
from {{ base_log }}
