{# Text that sorts in a seeded random order, the same on every engine. #}
{% macro seeded_hash(seed, parts) -%}
    md5(concat_ws(':', {% for part in [seed] + parts %}cast({{ part }} as string){{ ', ' if not loop.last }}{% endfor %}))
{%- endmacro %}


{# The same as a whole number below 2^48. #}
{% macro seeded_draw(seed, parts) -%}
    {{ return(adapter.dispatch('from_hex', 'recaudit')('left(' ~ recaudit.seeded_hash(seed, parts) ~ ', 12)')) }}
{%- endmacro %}

{% macro default__from_hex(digits) -%}
    cast('0x' || {{ digits }} as bigint)
{%- endmacro %}

{% macro spark__from_hex(digits) -%}
    cast(conv({{ digits }}, 16, 10) as bigint)
{%- endmacro %}
