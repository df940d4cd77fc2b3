-- The log and its filters, as every page names them.
with settings as (
    select map(list(replace(var, 'recaudit_', '')), list(value)) as given from run_settings
),

-- A condition on the user's column can hold ids. So can any, if it is not known which column that is.
user_column as (
    select
        max(regexp_extract(sentence_without_ids, ', (?:taking )?([^,]+) as the user', 1)) as name,
        regexp_extract_all(lower(name), '[\pL\pN_]+') as words
    from answer
    where section = 'input'
)

select
    given['data'] != 'your log' as is_demo,
    coalesce(given['name'], given['input'], given['relation']) as name,
    format('{:,} rows, {:,} users and {:,} items', interactions, users, items) as size,
    strftime(first_at, '%-d %b %Y') || ' to ' || strftime(last_at, '%-d %b %Y') as span,
    replace(given['built_at'][:16], 'T', ' ') as built,
    given['where'] as condition,
    coalesce(
        words = []
        or user_column.name similar to 'column \d+'
        or list_has_any(words, regexp_extract_all(lower(given['where']), '[\pL\pN_]+')),
        true
    ) as condition_can_name_users,
    list_filter([
        'ratings of ' || given['min_rating'] || ' or more',
        'users with no row before ' || given['users_from'],
        'users with no row from ' || given['users_until'] || ' on',
        'users with ' || nullif(given['min_user_interactions'], '1') || ' rows or more',
        'items with ' || nullif(given['min_item_interactions'], '1') || ' rows or more',
        if(given['repeats'] = 'first', 'each user''s first row of an item', null)
    ], lambda words: words is not null) as filters
from dataset_summary
cross join settings
cross join user_column
where cohort = 'all'
