{{ config(post_hook=[
    "{{ recaudit.check_malformed_lines('items') }}",
    "{{ recaudit.check_has_rows('items') }}",
    "{{ recaudit.check_catalogue_meets(ref('stg_recaudit__log')) }}",
]) }}

{%- set input = recaudit.open_input('items') %}
{%- set roles = input.roles %}
{%- set separator = recaudit.setting('genre_separator')
    or (' ' if roles.get('genres', '').endswith(':token_seq') else '|') %}

with input_rows as (
    select
        {{ recaudit.as_id(recaudit.column_text(input, roles.item)) }} as item_id,
        {{ recaudit.clean_text(recaudit.column_text(input, roles.title)) }} as title,
        {{ recaudit.as_array(recaudit.column_text(input, roles.genres), separator) }} as genres
    from {{ input.rows }} as given
),

titled as (
    select
        *,
        count(title) over (partition by item_id, title) as title_rows
    from input_rows
    where item_id is not null
),

usual_titles as (
    select
        item_id,
        first_value(title) over (partition by item_id order by title_rows desc, title asc) as title,
        genres
    from titled
),

genre_rows as (
    select
        item_id,
        title,
        {{ recaudit.explode('genres') }} as genre
    from usual_titles
)

-- An item on several rows has its most frequent title, and the genres of them all.
select
    item_id,
    title,
    {{ recaudit.sorted_set('nullif(' ~ recaudit.clean_text('genre') ~ ", '(no genres listed)')") }} as genres
from genre_rows
group by item_id, title
