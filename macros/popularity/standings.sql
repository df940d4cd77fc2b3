{# A score and the tie-break by id as one exact number. It is 1 or more just when the score is above zero. #}
{% macro standing(score, item_key) -%}
    (cast({{ score }} as decimal(19, 0)) * {{ 2 ** 31 }} - {{ item_key }})
{%- endmacro %}


{# Ranks 1, 2 to 3, 4 to 7, ... are tiers 0, 1, 2, ... #}
{% macro tier_of(rank) -%}
    cast(floor(log2({{ rank }} + 0.5)) as int)
{%- endmacro %}
