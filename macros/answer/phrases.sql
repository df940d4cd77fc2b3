{# Pieces of sentences, as SQL. Numbers are rounded before they are printed, since the engines print halves differently. #}

{# As in "1 user" and "1,200 users". #}
{% macro counted(count, noun) -%}
    printf('%,d {{ noun }}%s', cast({{ count }} as bigint), case when {{ count }} = 1 then '' else 's' end)
{%- endmacro %}


{# With a decimal only where a whole number would hide too much. #}
{% macro percent(share, sign='') -%}
    case
        when abs({{ share }}) < 0.0995 then printf('%{{ sign }}.1f%%', round(cast({{ share }} as double) * 1000) / 10)
        else printf('%{{ sign }}.0f%%', round(cast({{ share }} as double) * 100))
    end
{%- endmacro %}


{% macro day_text(timestamp) -%}
    cast(cast({{ timestamp }} as date) as string)
{%- endmacro %}


{# As in "hour", "90 minutes" and "2.7 days", to follow "the last". #}
{% macro duration_text(seconds) -%}
    case
        {%- for unit, length, least in [('year', 365 * 86400, 2), ('day', 86400, 2), ('hour', 3600, 2), ('minute', 60, 2), ('second', 1, 0)] %}
        when {{ seconds }} = {{ length }} then '{{ unit }}'
        when {{ seconds }} >= {{ 10 * length }} or ({{ seconds }} >= {{ least * length }} and {{ seconds }} % {{ length }} = 0)
            then printf('%.0f {{ unit }}s', round({{ seconds }} / {{ length }}))
        when {{ seconds }} >= {{ least * length }} then printf('%.1f {{ unit }}s', round(10 * {{ seconds }} / {{ length }}) / 10)
        {%- endfor %}
    end
{%- endmacro %}


{# An aggregate: the texts that aren't null, with a separator between them. #}
{% macro joined(text, separator, order) -%}
    {{ return(adapter.dispatch('joined', 'recaudit')(text, recaudit.literal(separator), order)) }}
{%- endmacro %}

{% macro default__joined(text, separator, order) -%}
    string_agg({{ text }}, {{ separator }} order by {{ order }})
{%- endmacro %}

{% macro spark__joined(text, separator, order) -%}
    listagg({{ text }}, {{ separator }}) within group (order by {{ order }})
{%- endmacro %}


{# Any text as a SQL literal, itself made in SQL, for a condition that the reader is to paste. #}
{% macro quoted_value(text) -%}
    {%- set apostrophe = recaudit.literal("'") -%}
    concat({{ apostrophe }}, replace({{ text }}, {{ apostrophe }}, repeat({{ apostrophe }}, 2)), {{ apostrophe }})
{%- endmacro %}

{% macro quoted_column(name) -%}
    {%- set quote = adapter.quote('')[0] -%}
    concat('{{ quote }}', replace({{ name }}, '{{ quote }}', '{{ quote * 2 }}'), '{{ quote }}')
{%- endmacro %}


{# Stacks CTEs of any number of rows, each with a `sentence`. Those in `with_ids` also have it `without_ids`. #}
{% macro stack_sentences(ctes, with_ids=[]) -%}
    {% for cte in ctes -%}
        select
            {{ loop.index }} as sentence_order,
            sentence,
            {{ 'without_ids' if cte in with_ids else 'sentence as without_ids' }}
        from {{ cte }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
{%- endmacro %}
