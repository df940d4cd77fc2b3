{# A query: each of `questions` with the least and the most that its item scores between the times in two of its columns.
   If these are one column, both are the exact score. A question has its baseline's `window_us`; for the other arguments,
   see weighted_counts. #}
{% macro score_bounds(models, timelines, questions, columns, first, last) -%}
    {%- set terms = {} -%}
    {%- for model, steps in recaudit.popularity_steps().items() if model in models -%}
        {%- set model_terms = terms.setdefault(recaudit.is_baseline('model_key', model), []) -%}
        {%- for windows_back, step in steps.items() if step or not windows_back -%}
            {%- set shift, rise, fall = ' - ' ~ windows_back ~ ' * window_us', [step, 0] | max, [step, 0] | min -%}
            {#- Counts only grow, so a score is lowest with none of its rises and all of its falls. -#}
            {%- do model_terms.extend(
                [{'time': first ~ shift, 'low': step, 'high': step}] if first == last
                else [{'time': first ~ shift, 'low': rise, 'high': fall}, {'time': last ~ shift, 'low': fall, 'high': rise}]
            ) -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ recaudit.weighted_counts(timelines, questions, columns, terms) }}
{%- endmacro %}


{# An aggregate of rows with `at_start`, `change` and `place`: an array of the score before each place from 0. #}
{% macro running_scores(places) -%}
    {%- set scores = [] -%}
    {%- for place in range(places) -%}
        {%- do scores.append('cast(sum(at_start) + sum(case when place < ' ~ place ~ ' then change else 0 end) as bigint)') -%}
    {%- endfor -%}
    {{ recaudit.array(scores) }}
{%- endmacro %}
