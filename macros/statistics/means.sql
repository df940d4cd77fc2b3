{# Scores are stored only where there is a hit, so these take the size of the sample as an argument. #}

{# Decimals add up exactly, so means and their ties don't depend on the order in which threads finish. #}
{% macro summable(score) -%}
    cast({{ score }} as decimal(18, 15))
{%- endmacro %}


{% macro mean_score(score, size) -%}
    cast(coalesce(sum({{ score }}), 0) as double) / {{ size }}
{%- endmacro %}


{% macro mean_square(score, size) -%}
    {{ recaudit.mean_product(score, score, size) }}
{%- endmacro %}


{% macro mean_product(one, other, size) -%}
    {{ recaudit.mean_score('cast(cast(' ~ one ~ ' as double) * cast(' ~ other ~ ' as double) as decimal(18, 17))', size) }}
{%- endmacro %}


{# From the scores of cases: the mean over users of each user's mean over their cases. #}
{% macro mean_over_users(score, user_cases, users) -%}
    {{ recaudit.mean_score(recaudit.summable('cast(' ~ score ~ ' as double) / ' ~ user_cases), users) }}
{%- endmacro %}


{# The first rule is for what rounding leaves when all values are equal. #}
{% macro standard_error(mean, mean_square, size) -%}
    case
        when {{ size }} = 1 then null
        when {{ mean_square }} - power({{ mean }}, 2) <= 1e-10 * power({{ mean }}, 2) then 0
        else sqrt(({{ mean_square }} - power({{ mean }}, 2)) / ({{ size }} - 1))
    end
{%- endmacro %}


{# Two means that are closer than this differ only by rounding. #}
{% macro rounding_error() -%}
    1e-12
{%- endmacro %}


{# One end of the 95% interval of a metric in `scores`, a row of int_recaudit__run_scores: `side` is '-' or '+'. #}
{% macro interval_end(scores, metric, side) -%}
    {%- set mean, users = scores ~ '.' ~ metric, scores ~ '.test_users' -%}
    {%- if metric == 'hit_rate' -%}
        {{ recaudit.wilson_bound(mean, users, side) }}
    {%- else -%}
        {{ mean }} {{ side }} {{ recaudit.z_95() }} * {{ recaudit.standard_error(mean, mean ~ '_square', users) }}
    {%- endif -%}
{%- endmacro %}
