{{ config(alias='genre_consistency') }}

{%- set stage_size = recaudit.setting('stage_size') %}

with named_genres as (
    select
        items.item_key,
        {{ recaudit.explode('catalogue.genres') }} as genre
    from {{ ref('int_recaudit__items') }} as items
    inner join {{ ref('stg_recaudit__items') }} as catalogue on items.item_id = catalogue.item_id
),

item_genres as (
    select distinct
        item_key,
        cast(dense_rank() over (order by genre) as int) as genre_key
    from named_genres
),

genre_sets as (
    select
        item_key,
        array_agg(genre_key) as genres
    from item_genres
    group by item_key
),

users as (
    select
        user_key,
        cohort,
        interactions,
        {{ recaudit.seeded_hash(recaudit.setting('seed'), ["'stranger'", 'user_id']) }} as draw
    from {{ ref('int_recaudit__users') }}
    where interactions >= {{ 2 * stage_size }} and exists (select 1 from item_genres)
),

edge_rows as (
    select
        log.user_key,
        log.item_key,
        log.user_position <= {{ stage_size }} as is_first
    from {{ ref('int_recaudit__interactions') }} as log
    inner join users on log.user_key = users.user_key
    where least(log.user_position, users.interactions + 1 - log.user_position) <= {{ stage_size }}
),

genre_counts as (
    select
        edge_rows.user_key,
        item_genres.genre_key,
        count(*) as interactions
    from edge_rows
    inner join item_genres on edge_rows.item_key = item_genres.item_key
    where edge_rows.is_first
    group by edge_rows.user_key, item_genres.genre_key
),

top_genres as (
    select
        user_key,
        genre_key
    from genre_counts
    qualify
        row_number() over (partition by user_key order by interactions desc, genre_key asc)
        <= {{ recaudit.setting('top_genres') }}
),

favourites as (
    select
        user_key,
        array_agg(genre_key) as genres
    from top_genres
    group by user_key
),

-- The control: a cohort's users stand in a ring, in random order, and each borrows the next one's favourites.
tastes as (
    select
        users.user_key,
        favourites.genres as own_genres,
        coalesce(lead(users.user_key) over ring, first_value(users.user_key) over ring) as stranger_key
    from users
    left join favourites on users.user_key = favourites.user_key
    window ring as (partition by users.cohort order by users.draw, users.user_key)
),

matches as (
    select
        edge_rows.user_key,
        edge_rows.is_first,
        {{ recaudit.overlap('genre_sets.genres', 'tastes.own_genres') }} as fits_own,
        not edge_rows.is_first and {{ recaudit.overlap('genre_sets.genres', 'strangers.genres') }} as fits_stranger
    from edge_rows
    inner join tastes on edge_rows.user_key = tastes.user_key
    left join favourites as strangers on tastes.stranger_key = strangers.user_key
    left join genre_sets on edge_rows.item_key = genre_sets.item_key
),

user_matches as (
    select
        user_key,
        count(*) filter (where fits_own and is_first) as first_rows,
        count(*) filter (where fits_own and not is_first) as last_rows,
        count(*) filter (where fits_stranger) as stranger_rows
    from matches
    group by user_key
)

select
    coalesce(users.cohort, 'all') as cohort,
    count(*) as users,
    avg(user_matches.first_rows) / {{ stage_size }} as first_share,
    avg(user_matches.last_rows) / {{ stage_size }} as last_share,
    avg(user_matches.stranger_rows) / {{ stage_size }} as stranger_share,
    round(
        stddev_samp(user_matches.last_rows - user_matches.stranger_rows) / sqrt(count(*)) / {{ stage_size }}, 10
    ) as standard_error
from user_matches
inner join users on user_matches.user_key = users.user_key
group by rollup (users.cohort)
having count(*) > 0
order by users.cohort nulls first
