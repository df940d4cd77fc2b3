select
    cast(#1 as string) as user_id,
    cast(#2 as string) as item_id,
    cast(#4 as bigint) * 1000000 as occurred_us,
    cast(null as bigint) as sequence_number,
    cast(null as bigint) as file_order,
    cast(null as string) as dropped_by
from read_csv({{ recaudit.literal(recaudit.setting('input')) }}, all_varchar = true)
