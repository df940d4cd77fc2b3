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


{# An aggregate: for each of so many places from 0, `start` plus the changes at earlier places. #}
{% macro running_sums(start, change, place, places) -%}
    {%- set sums = [] -%}
    {%- for end in range(places) -%}
        {%- do sums.append('cast(%s + sum(case when %s < %d then %s else 0 end) as bigint)' % (start, place, end, change)) -%}
    {%- endfor -%}
    {{ recaudit.array(sums) }}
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


{% macro size(array) -%}
    {{ return(adapter.dispatch('size', 'recaudit')(array)) }}
{%- endmacro %}

{% macro default__size(array) -%}
    len({{ array }})
{%- endmacro %}

{% macro spark__size(array) -%}
    array_size({{ array }})
{%- endmacro %}


{% macro lowest(array) -%}
    {{ return(adapter.dispatch('lowest', 'recaudit')(array)) }}
{%- endmacro %}

{% macro default__lowest(array) -%}
    list_min({{ array }})
{%- endmacro %}

{% macro spark__lowest(array) -%}
    array_min({{ array }})
{%- endmacro %}


{# The first `count` elements, or all if there are fewer. #}
{% macro head(array, count) -%}
    {{ return(adapter.dispatch('head', 'recaudit')(array, count)) }}
{%- endmacro %}

{% macro default__head(array, count) -%}
    list_slice({{ array }}, 1, {{ count }})
{%- endmacro %}

{% macro spark__head(array, count) -%}
    slice({{ array }}, 1, cast({{ count }} as int))
{%- endmacro %}


{# The elements, each called `name`, that meet a condition. #}
{% macro those(array, name, condition) -%}
    filter({{ array }}, {{ adapter.dispatch('function_of', 'recaudit')(name) }} {{ condition }})
{%- endmacro %}

{% macro default__function_of(name) -%}
    lambda {{ name }}:
{%- endmacro %}

{% macro spark__function_of(name) -%}
    {{ name }} ->
{%- endmacro %}


{# A value for each element, which is called `name`. #}
{% macro each(array, name, value) -%}
    {{ return(adapter.dispatch('each', 'recaudit')(array, adapter.dispatch('function_of', 'recaudit')(name) ~ ' ' ~ value)) }}
{%- endmacro %}

{% macro default__each(array, function) -%}
    list_transform({{ array }}, {{ function }})
{%- endmacro %}

{% macro spark__each(array, function) -%}
    transform({{ array }}, {{ function }})
{%- endmacro %}


{# A struct, from its fields' names and values. Structs sort by their fields, in this order. #}
{% macro record(fields) -%}
    {{ return(adapter.dispatch('record', 'recaudit')(fields)) }}
{%- endmacro %}

{% macro default__record(fields) -%}
    struct_pack({% for name, value in fields.items() %}{{ name }} := {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro spark__record(fields) -%}
    struct({% for name, value in fields.items() %}{{ value }} as {{ name }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{# An aggregate: the distinct values that aren't null, sorted; empty if there are none. #}
{% macro sorted_set(value) -%}
    {{ return(adapter.dispatch('sorted_set', 'recaudit')(value)) }}
{%- endmacro %}

{% macro default__sorted_set(value) -%}
    list_sort(list_distinct(list({{ value }})))
{%- endmacro %}

{% macro spark__sorted_set(value) -%}
    array_sort(collect_set({{ value }}))
{%- endmacro %}
