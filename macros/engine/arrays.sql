{% macro array(elements) -%}
    {{ return(adapter.dispatch('array', 'recaudit')(elements)) }}
{%- endmacro %}

{% macro default__array(elements) -%}
    list_value({{ elements | join(', ') }})
{%- endmacro %}

{% macro spark__array(elements) -%}
    array({{ elements | join(', ') }})
{%- endmacro %}


{# A whole entry of a select list, with no cast around it: one row per element. #}
{% macro explode(array) -%}
    {{ return(adapter.dispatch('explode', 'recaudit')(array)) }}
{%- endmacro %}

{% macro default__explode(array) -%}
    unnest({{ array }})
{%- endmacro %}

{% macro spark__explode(array) -%}
    explode({{ array }})
{%- endmacro %}


{# The whole numbers from first to last, as an array. Needs first <= last. #}
{% macro series(first, last) -%}
    {{ return(adapter.dispatch('series', 'recaudit')(first, last)) }}
{%- endmacro %}

{% macro default__series(first, last) -%}
    generate_series({{ first }}, {{ last }})
{%- endmacro %}

{% macro spark__series(first, last) -%}
    sequence({{ first }}, {{ last }})
{%- endmacro %}


{# The element at a position from 1; null past the end. #}
{% macro element(array, position) -%}
    {{ return(adapter.dispatch('element', 'recaudit')(array, position)) }}
{%- endmacro %}

{% macro default__element(array, position) -%}
    list_extract({{ array }}, {{ position }})
{%- endmacro %}

{% macro spark__element(array, position) -%}
    try_element_at({{ array }}, cast({{ position }} as int))
{%- endmacro %}


{# An aggregate: the k-th largest value, or null if there are fewer. #}
{% macro kth_largest(value, k) -%}
    {{ return(adapter.dispatch('kth_largest', 'recaudit')(value, k)) }}
{%- endmacro %}

{% macro default__kth_largest(value, k) -%}
    list_extract(max({{ value }}, {{ k }}), {{ k }})
{%- endmacro %}

{% macro spark__kth_largest(value, k) -%}
    try_element_at(max_by({{ value }}, {{ value }}, {{ k }}), {{ k }})
{%- endmacro %}


{# Whether two arrays have an element in common. #}
{% macro overlap(first, second) -%}
    {{ return(adapter.dispatch('overlap', 'recaudit')(first, second)) }}
{%- endmacro %}

{% macro default__overlap(first, second) -%}
    list_has_any({{ first }}, {{ second }})
{%- endmacro %}

{% macro spark__overlap(first, second) -%}
    arrays_overlap({{ first }}, {{ second }})
{%- endmacro %}


{# How many of an array's elements are below a limit. #}
{% macro count_below(array, limit) -%}
    {{ return(adapter.dispatch('count_below', 'recaudit')(array, limit)) }}
{%- endmacro %}

{% macro default__count_below(array, limit) -%}
    len(list_filter({{ array }}, lambda element: element < {{ limit }}))
{%- endmacro %}

{% macro spark__count_below(array, limit) -%}
    size(filter({{ array }}, element -> element < {{ limit }}))
{%- endmacro %}
