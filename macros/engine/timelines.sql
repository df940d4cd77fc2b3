{# Counting an item's rows before any time. DuckDB searches one sorted array per item;
   Spark, where no task may get all the rows of a popular item, counts them tick by tick. #}

{# A query: `rows` (run_key, item_key, occurred_us) in the form that weighted_counts reads. #}
{% macro timelines(rows) -%}
    {{ return(adapter.dispatch('timelines', 'recaudit')(rows)) }}
{%- endmacro %}

{% macro default__timelines(rows) -%}
    select run_key, item_key, list_sort(list(occurred_us)) as times_us from {{ rows }} group by run_key, item_key
{%- endmacro %}

{% macro spark__timelines(rows) -%}
    select run_key, item_key, {{ recaudit.tick_of('occurred_us') }} as tick_key, occurred_us from {{ rows }}
{%- endmacro %}


{# A query: each question with two weighted sums of its item's counts, `low_score` and `high_score`.
     questions  run_key, model_key, item_key, window_us, and the `columns` that tell them apart.
     terms      by a condition on model_key, a list of: a time before which to count, as SQL in those columns, and its two weights. #}
{% macro weighted_counts(timelines, questions, columns, terms) -%}
    {{ return(adapter.dispatch('weighted_counts', 'recaudit')(timelines, questions, columns | join(', '), terms)) }}
{%- endmacro %}

{% macro default__weighted_counts(timelines, questions, columns, terms) -%}
    {%- set longest = recaudit.first_row('select max(interactions) from ' ~ ref('int_recaudit__items')) -%}
    {%- set halvings = (longest[0] | int).bit_length() if longest else 0 -%}
    {%- for is_model, model_terms in terms.items() %}
    select
        run_key,
        model_key,
        item_key,
        {{ columns }},
        {%- for name in ['low', 'high'] %}
        {% for term in model_terms %}count_{{ loop.index }} * {{ term[name] }}{{ ' + ' if not loop.last }}{% endfor %} as {{ name }}_score,
        {%- endfor %}
    from (
        {#- An item's questions travel in one array, or the join would copy its timeline for each.
            The idle `having` makes the planner hash them and stream the timelines, on every core. #}
        with asked as (
            select run_key, item_key, list(struct_pack(model_key, window_us, {{ columns }})) as questions
            from {{ questions }}
            where {{ is_model }}
            group by run_key, item_key
            having count(*) > 0
        ),

        paired as (
            select run_key, item_key, times_us, unnest(questions, recursive := true)
            from {{ timelines }}
            inner join asked using (run_key, item_key)
        ),

        {#- A binary search, twice as fast as list_reduce. Each select keeps or clears the bit on trial, and sets the next. #}
        halving_0 as (
            select
                *,
                {%- for term in model_terms %}
                {{ term.time }} as time_{{ loop.index }},
                {{ 2 ** halvings // 2 }}::bigint as count_{{ loop.index }},
                {%- endfor %}
            from paired
        )
        {%- for halving in range(1, halvings + 1) %},
        {%- set bit = 2 ** (halvings - halving) %}

        halving_{{ halving }} as (
            select * replace (
                {%- for n in range(1, model_terms | length + 1) %}
                xor(count_{{ n }}, if(times_us[count_{{ n }}] < time_{{ n }}, {{ bit // 2 }}::bigint, {{ bit + bit // 2 }}::bigint))
                    as count_{{ n }},
                {%- endfor %}
            ) from halving_{{ halving - 1 }}
        )
        {%- endfor %}

        from halving_{{ halvings }}
    )
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{% macro spark__weighted_counts(timelines, questions, columns, terms) -%}
    with exploded as (
        select
            run_key,
            model_key,
            item_key,
            struct({{ columns }}) as question,
            explode(case
                {%- for is_model, model_terms in terms.items() %}
                when {{ is_model }} then array(
                    {%- for term in model_terms %}
                    struct({{ term.time }} as time_us, {{ term.low }}L as low, {{ term.high }}L as high){{ ',' if not loop.last }}
                    {%- endfor %}
                )
                {%- endfor %}
            end) as term
        from {{ questions }}
    ),

    terms as (
        select *, {{ recaudit.tick_of('term.time_us') }} as tick_key from exploded
    ),

    ticks as (
        select
            run_key,
            item_key,
            tick_key,
            bool_or(is_asked) as is_asked,
            sum(count_if(not is_asked)) over (partition by run_key, item_key order by tick_key) - count_if(not is_asked)
                as rows_before
        from (
            select run_key, item_key, tick_key, false as is_asked from {{ timelines }}
            union all
            select run_key, item_key, tick_key, true as is_asked from terms
        )
        group by run_key, item_key, tick_key
    ),

    merged as (
        select run_key, item_key, tick_key, term.time_us, 0 as is_row, model_key, question, term from terms
        union all
        select run_key, item_key, tick_key, occurred_us, 1 as is_row, null, null, null from {{ timelines }}
    ),

    counted as (
        select
            merged.*,
            ticks.rows_before + sum(is_row) over (partition by run_key, item_key, tick_key order by time_us, is_row) as crossed
        from merged
        inner join ticks using (run_key, item_key, tick_key)
        where ticks.is_asked
    ),

    summed as (
        select run_key, model_key, item_key, question, sum(term.low * crossed) as low_score, sum(term.high * crossed) as high_score
        from counted
        where is_row = 0
        group by run_key, model_key, item_key, question
    )

    select run_key, model_key, item_key, question.*, low_score, high_score from summed
{%- endmacro %}
