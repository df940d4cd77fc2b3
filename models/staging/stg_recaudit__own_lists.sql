select
    '' as model,
    '' as user_id,
    '' as item_id,
    cast(0 as double) as list_order
where false
