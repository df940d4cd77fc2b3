{# A query: for each batch of `lists` and item of `candidates`, `seen_by`: the seats that have seen it. #}
{% macro sightings(lists, all_lists, candidates) -%}
    -- Read from the table of all lists, whose size the planner knows, or it would hash the log instead.
    with seats as (
        select distinct seated.run_key, user_key, batch_key, history_end, seat
        from {{ all_lists }} as seated
        semi join {{ lists }} as asked on seated.run_key = asked.run_key and seated.case_key = asked.case_key
        where hidden_items > 0
    ),

    -- A user's cases share a history. Each stretch of it meets a batch once, with all the seats that have seen it.
    stretches as (
        select
            run_key,
            user_key,
            batch_key,
            lead(history_end, 1, 0) over latest_first as after_position,
            history_end,
            cast(sum(seat) over latest_first as bigint) as seats
        from seats
        window latest_first as (partition by run_key, user_key, batch_key order by history_end desc)
    ),

    candidate_items as (
        select item_key from {{ ref('int_recaudit__items') }} semi join {{ candidates }} using (item_key)
    )

    -- With a `where` in place of the `case`, DuckDB may first group the whole log by user and item.
    select
        stretches.run_key,
        stretches.batch_key,
        seen.item_key,
        bit_or(case when seen.is_seen then stretches.seats end) as seen_by
    from {{ ref('int_recaudit__run_rows') }} as seen
    inner join stretches
        on
            seen.run_key = stretches.run_key
            and seen.user_key = stretches.user_key
            and seen.user_position > stretches.after_position
            and seen.user_position <= stretches.history_end
    inner join candidate_items on seen.item_key = candidate_items.item_key
    group by stretches.run_key, stretches.batch_key, seen.item_key
{%- endmacro %}
