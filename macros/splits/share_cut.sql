{# Per run: the `split_order` from which the last `share` of its rows under `limits.cut` start.
   Counting by bucket first, and by value only in the bucket that holds the cut, avoids sorting the log.
   The hints keep Spark from shuffling the log by its few runs. #}
{% macro share_cut(rows, limits, share) -%}
    with eligible as (
        select /*+ broadcast({{ limits }}) */
            {{ rows }}.run_key,
            {{ rows }}.split_order,
            {{ recaudit.divide_whole('split_order', 2 ** 36) }} as bucket
        from {{ rows }}
        inner join {{ limits }} on {{ rows }}.run_key = {{ limits }}.run_key
        where {{ rows }}.split_order < {{ limits }}.cut
    ),

    buckets as (
        select
            run_key,
            bucket,
            count(*) as size,
            {{ recaudit.share_of('sum(count(*)) over (partition by run_key)', share) }} + count(*)
            - sum(count(*)) over (partition by run_key order by bucket desc) as still_wanted
        from eligible
        group by run_key, bucket
    ),

    near_the_cut as (
        select /*+ broadcast(buckets) */
            eligible.run_key,
            eligible.split_order,
            buckets.still_wanted,
            sum(count(*)) over (partition by eligible.run_key order by eligible.split_order desc) as reached
        from eligible
        inner join buckets on eligible.run_key = buckets.run_key and eligible.bucket = buckets.bucket
        where buckets.still_wanted between 1 and buckets.size
        group by eligible.run_key, eligible.split_order, buckets.still_wanted
    )

    select
        run_key,
        max(split_order) as cut
    from near_the_cut
    where reached >= still_wanted
    group by run_key
{%- endmacro %}


{# A share of a count, rounded up, in whole numbers so that a fifth of 15 is 3. #}
{% macro share_of(count, share) -%}
    {{ recaudit.divide_whole('cast(' ~ count ~ ' as bigint) * ' ~ [(share * 10 ** 6) | round | int, 1] | max ~ ' + 999999', 10 ** 6) }}
{%- endmacro %}


{# The column of the interactions along which the configured split cuts. #}
{% macro split_order() -%}
    {{ {'global_time': 'occurred_us', 'random': 'draw'}.get(recaudit.setting('split'), 'user_position') }}
{%- endmacro %}


{# Later than any time, draw or position. #}
{% macro never() -%}
    {{ 2 ** 62 }}
{%- endmacro %}
