{# The fast forms of the live baselines in definitions.sql. Each is the sum, over its edges, of a step times the item's
   count before so many windows ago. #}
{% macro popularity_steps() %}
    {% set weights, decay = [0] + recaudit.decay_weights(), {} %}
    {% for weight in weights[1:] + [0] %}
        {% do decay.update({loop.index0: weight - weights[loop.index0]}) %}
    {% endfor %}
    {% set most_pop, decay_pop = recaudit.model_key('most_pop'), recaudit.model_key('decay_pop') %}
    {{ return({
        'window': {'serves': 'model_key not in (%d, %d)' % (most_pop, decay_pop), 'steps': {0: 1, 1: -1}},
        'decay': {'serves': 'model_key = %d' % decay_pop, 'steps': decay},
    }) }}
{% endmacro %}


{# The names of the forms that `lists` need. Each takes long to plan, even for no rows. #}
{% macro forms_of(lists) %}
    {% set forms = recaudit.popularity_steps() %}
    {% set sql %}
        select distinct case {% for name, form in forms.items() %} when {{ form.serves }} then '{{ name }}' {% endfor %} end
        from {{ lists }}
    {% endset %}
    {{ return(recaudit.first_column(sql) | select | list if recaudit.is_building() else forms | list) }}
{% endmacro %}


{# A query: each of `questions` with the least and the most that its item scores between the times in two of its columns,
   by one of these `forms`. If the columns are one, both are the exact score. For the other arguments, see weighted_counts. #}
{% macro score_bounds(forms, timelines, questions, columns, first, last) -%}
    {%- set terms = {} -%}
    {%- for name, form in recaudit.popularity_steps().items() if name in forms -%}
        {%- set form_terms = terms.setdefault(form.serves, []) -%}
        {%- for windows_back, step in form.steps.items() if step or not windows_back -%}
            {%- set shift, rise, fall = ' - ' ~ windows_back ~ ' * window_us', [step, 0] | max, [step, 0] | min -%}
            {#- Counts only grow, so a score is lowest with none of its rises and all of its falls. -#}
            {%- do form_terms.extend(
                [{'time': first ~ shift, 'low': step, 'high': step}] if first == last
                else [{'time': first ~ shift, 'low': rise, 'high': fall}, {'time': last ~ shift, 'low': fall, 'high': rise}]
            ) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- if terms -%}
        {{ recaudit.weighted_counts(timelines, questions, columns, terms) }}
    {%- else -%}
        select run_key, model_key, item_key, {{ columns | join(', ') }}, 0 as low_score, 0 as high_score
        from {{ questions }}
        where false
    {%- endif -%}
{%- endmacro %}
