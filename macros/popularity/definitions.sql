{# What each baseline that counts everyone's rows is. Lists take a faster way, which a dbt test holds to this.
   A query: the scores of every item at each moment, with a column for each baseline.
     moments  run_key, case_key, as_of_us, learns_until_us, and tuned_pop's window_us
     rows     run_key, item_key, occurred_us #}
{% macro defined_scores(moments, rows) -%}
    with aged as (
        select
            moments.*,
            counted.item_key,
            counted.occurred_us,
            moments.as_of_us - counted.occurred_us as age_us,
            -- 1 for the period that ends just before as_of, 2 for the one before that.
            {{ recaudit.divide_whole('moments.as_of_us - counted.occurred_us - 1', recaudit.period_us()) }} + 1 as age_periods
        from {{ rows }} as counted
        inner join {{ moments }} as moments on counted.run_key = moments.run_key
    )

    select
        run_key,
        case_key,
        item_key,
        count(*) filter (where occurred_us < learns_until_us) as most_pop,
        count(*) filter (where age_us > 0) as as_of_pop,
        count(*) filter (where age_us > 0 and age_periods <= {{ recaudit.setting('recent_periods') }}) as recent_pop,
        count(*) filter (where age_us > 0 and age_us <= window_us) as tuned_pop,
        sum(case
            when age_us > 0 and age_periods <= {{ recaudit.decay_weights() | length }}
                then {{ recaudit.element(recaudit.array(recaudit.decay_weights()), 'age_periods') }}
            else 0
        end) / {{ recaudit.weight_unit() }}e0 as decay_pop
    from aged
    group by run_key, case_key, item_key
{%- endmacro %}


{# A query: the best items at each moment, by each of those baselines, from a table of defined_scores. #}
{% macro defined_lists(scores) -%}
    with stacked as (
        {%- for model in recaudit.models_with('made_by', 'counts') %}
        select run_key, case_key, '{{ model }}' as model, item_key, cast({{ model }} as double) as score from {{ scores }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    )

    select
        *,
        cast(row_number() over (partition by run_key, case_key, model order by score desc, item_key asc) as int) as rank
    from stacked
    where score > 0
    qualify rank <= {{ recaudit.max_k() }}
{%- endmacro %}


{# In whole numbers of this unit, so that ties are ties on any engine. #}
{% macro decay_weights() %}
    {% set weights = [] %}
    {% for weight in recaudit.setting('decay_weights') %}
        {% do weights.append((weight * recaudit.weight_unit()) | round | int) %}
    {% endfor %}
    {{ return(weights) }}
{% endmacro %}


{% macro weight_unit() %}
    {{ return(10 ** 9) }}
{% endmacro %}
