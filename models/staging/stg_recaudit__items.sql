{{ config(post_hook=[
    "{{ recaudit.check_malformed_lines('items') }}",
    "{{ recaudit.check_has_rows('items') }}",
    "{{ recaudit.check_catalogue_meets(ref('stg_recaudit__log')) }}",
]) }}

{%- set input = recaudit.open_input('items') %}
{%- set separator = ' ' if input.roles.get('genres', '').endswith(':token_seq') else '|' %}

with input_rows as (
    select
        {{ recaudit.role_id(input, 'item') }} as item_id,
        {{ recaudit.clean_text(recaudit.role_text(input, 'title')) }} as title,
        {{ recaudit.split_genres(recaudit.role_text(input, 'genres'), separator) }} as genres
    from {{ input.rows }} as given
),

item_genres as (
    select
        item_id,
        title,
        {{ recaudit.explode('genres') }} as genre
    from input_rows
)

-- An item on several rows has the genres of them all.
select
    item_id,
    min(title) as title,
    {{ recaudit.sorted_set('nullif(' ~ recaudit.clean_text('genre') ~ ", '(no genres listed)')") }} as genres
from item_genres
where item_id is not null
group by item_id
