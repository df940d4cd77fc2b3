-- depends_on: {{ ref('base_recaudit__log') }}
select
    role,
    column_name,
    is_named,
    position,
    is_placed,
    alternative
from {{ recaudit.log_columns() }}
