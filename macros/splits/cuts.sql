{# A query: for each run of `rows` (run_key, split_order), the `split_order` of the rows at some places, as `cut`.
   `places` is an array in terms of the run's `total` rows, counted from 0.
   Counting by bucket first, and by value only in the buckets that hold a cut, avoids sorting the log.
   The hints keep Spark from shuffling the log by its few runs. #}
{% macro cuts_at(rows, places) -%}
    with bucketed as {{ recaudit.inlined() }} (
        select run_key, split_order, {{ recaudit.divide_whole('split_order', 2 ** 36) }} as bucket from {{ rows }}
    ),

    buckets as (
        select
            run_key,
            bucket,
            count(*) as size,
            cast(sum(count(*)) over (partition by run_key) as bigint) as total,
            sum(count(*)) over (partition by run_key order by bucket) - count(*) as rows_before
        from bucketed
        group by run_key, bucket
    ),

    wanted as (
        select run_key, bucket, place - rows_before as place
        from (select *, {{ recaudit.explode(places) }} as place from buckets) as asked
        where place - rows_before between 0 and size - 1
    ),

    near_a_cut as (
        select /*+ broadcast(wanted) */
            bucketed.run_key,
            bucketed.bucket,
            bucketed.split_order,
            sum(count(*)) over (partition by bucketed.run_key, bucketed.bucket order by bucketed.split_order) as reached
        from bucketed
        semi join wanted on bucketed.run_key = wanted.run_key and bucketed.bucket = wanted.bucket
        group by bucketed.run_key, bucketed.bucket, bucketed.split_order
    )

    select wanted.run_key, min(near_a_cut.split_order) as cut
    from wanted
    inner join near_a_cut on wanted.run_key = near_a_cut.run_key and wanted.bucket = near_a_cut.bucket
    where near_a_cut.reached > wanted.place
    group by wanted.run_key, wanted.bucket, wanted.place
{%- endmacro %}


{# A query: for each run, where the last `share` of `rows` start. #}
{% macro share_cut(rows, share) -%}
    {{ recaudit.cuts_at(rows, recaudit.array(['total - ' ~ recaudit.share_of('total', share)])) }}
{%- endmacro %}


{# A share of a count, rounded up, in whole numbers so that a fifth of 15 is 3. #}
{% macro share_of(count, share) -%}
    {{ recaudit.divide_whole('cast(' ~ count ~ ' as bigint) * ' ~ [(share * 10 ** 6) | round | int, 1] | max ~ ' + 999999', 10 ** 6) }}
{%- endmacro %}


{# The column of the interactions along which the configured split cuts. #}
{% macro split_order() -%}
    {{ {'backtest': 'occurred_us', 'global_time': 'occurred_us', 'random': 'draw'}.get(recaudit.setting('split'), 'user_position') }}
{%- endmacro %}


{# Later than any time, draw or position. #}
{% macro never() -%}
    {{ 2 ** 62 }}
{%- endmacro %}
