{# A query: one row per list to make, for `cases`, which are as int_recaudit__requests, and
   `baselines` (run_key, model_key, window_us).
   Cases that follow each other within a tenth of a period form a batch. Each has a seat there: one bit of a number. #}
{% macro seated_lists(cases, baselines) -%}
    {%- set seats, period_us = 63, recaudit.period_us() -%}
    with sliced as (
        select *, {{ recaudit.time_bucket('as_of_us', period_us // 10) }} as slice_key from {{ cases }}
    ),

    busy_slices as (
        select distinct run_key, slice_key from sliced
    ),

    queued as (
        select
            sliced.*,
            previous.slice_key is null as follows_lull,
            row_number() over (
                partition by sliced.run_key, sliced.slice_key order by sliced.as_of_us, sliced.case_key
            ) - 1 as place
        from sliced
        left join busy_slices as previous on sliced.run_key = previous.run_key and sliced.slice_key - 1 = previous.slice_key
    ),

    -- After a lull scores may grow from nothing, so batches start small to keep their bounds tight.
    batched as (
        select
            *,
            slice_key * {{ 2 ** 32 }} + case
                when follows_lull and place < {{ seats }} then -1 - {{ recaudit.tier_of('place + 1') }}
                else {{ recaudit.divide_whole('place', seats) }}
            end as batch_key,
            cast(1 as bigint) << cast(place % {{ seats }} as int) as seat
        from queued
    ),

    -- A baseline's bounds go by a period of its own: a short window, or about a sixteenth of a long one.
    timed as (
        select
            *,
            least(window_us, {{ period_us }} * {{ recaudit.divide_whole('window_us + ' ~ (16 * period_us - 1), 16 * period_us) }})
                as period_us
        from {{ baselines }}
    )

    select /*+ broadcast(timed) */
        batched.run_key,
        timed.model_key,
        batched.case_key,
        batched.user_key,
        batched.as_of_us,
        batched.history_end,
        batched.hidden_items,
        batched.batch_key,
        case when batched.hidden_items > 0 then batched.seat else 0 end as seat,
        timed.window_us,
        timed.period_us,
        -- `most_pop` changes only with the fold.
        {%- for name, width in [('period_key', 'timed.period_us'), ('slice_key', recaudit.divide_whole('timed.period_us', 10))] %}
        case
            when timed.model_key = {{ recaudit.model_key('most_pop') }} then batched.fold_key
            else {{ recaudit.time_bucket('batched.as_of_us', width) }}
        end as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from batched
    inner join timed on batched.run_key = timed.run_key
{%- endmacro %}
