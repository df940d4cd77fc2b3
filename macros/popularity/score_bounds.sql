{# A query: each of `questions` with the least and the most that its item scores between the times in two of its columns.
   If these are one column, both are the exact score. For the other arguments, see weighted_counts. #}
{% macro score_bounds(models, timelines, questions, columns, first, last) -%}
    {%- set terms, period_us = {}, recaudit.period_us() -%}
    {%- for model, formula in recaudit.popularity_formulas().items() if model in models -%}
        {%- set model_terms = terms.setdefault(recaudit.baseline_key(model), []) -%}
        {%- for periods_back, step in formula.steps.items() if step or not periods_back -%}
            {%- set shift, rise, fall = ' - ' ~ periods_back * period_us, [step, 0] | max, [step, 0] | min -%}
            {#- Counts only grow, so a score is lowest with none of its rises and all of its falls. -#}
            {%- do model_terms.extend(
                [{'time': first ~ shift, 'low': step, 'high': step}] if first == last
                else [{'time': first ~ shift, 'low': rise, 'high': fall}, {'time': last ~ shift, 'low': fall, 'high': rise}]
            ) -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ recaudit.weighted_counts(timelines, questions, columns, terms) }}
{%- endmacro %}
