{# One end of the 95% Wilson interval of a share: `side` is '-' or '+'. #}
{% macro wilson_bound(share, trials, side) -%}
    {%- set pull = '(power(' ~ recaudit.z_95() ~ ', 2) / ' ~ trials ~ ')' -%}
    {#- Rounded, so that a share of 0 or 1 lies inside its own interval. -#}
    abs(round((
        {{ share }} + {{ pull }} / 2 {{ side }} sqrt({{ pull }} * ({{ share }} * (1 - {{ share }}) + {{ pull }} / 4))
    ) / (1 + {{ pull }}), 14))
{%- endmacro %}
