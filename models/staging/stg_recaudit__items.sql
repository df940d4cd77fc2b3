select
    '' as item_id,
    '' as title,
    {{ recaudit.array(["''"]) }} as genres
where false
