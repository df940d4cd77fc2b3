-- depends_on: {{ ref('base_recaudit__log') }}
with other_users as (
    select min_by(column_name, position) as column_name
    from {{ recaudit.log_columns() }}
    where role is null and {{ recaudit.matches(
        'lower(column_name)', '(user|customer|visitor|member|client|session|device|cookie|anonymous)(.*(id|key))?(:token)?'
    ) }}
)

select
    log_columns.role,
    log_columns.column_name,
    log_columns.is_named,
    log_columns.position,
    log_columns.is_placed,
    case when log_columns.role = 'user' then other_users.column_name end as alternative
from {{ recaudit.log_columns() }} as log_columns
cross join other_users
where log_columns.role is not null
