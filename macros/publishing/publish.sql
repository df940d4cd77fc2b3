{# A Python model can't read a var, so its pre-hook leaves what it needs in the session. #}
{% macro hand_to_python(task) -%}
    set variable recaudit_task = {{ recaudit.literal(tojson(task)) }}
{%- endmacro %}


{# What publish_recaudit__copy writes. When dbt gets to it, no selected model or test has failed. #}
{% macro publication() %}
    {% for name in recaudit.result_tables() %}
        {% do ref('recaudit__' ~ name) %}
    {% endfor %}
    {# Only a test reads this one, and dbt waits for the tests of what a model refers to. #}
    {% do ref('int_recaudit__list_mismatches') %}
    {% set history = [ref('publish_recaudit__history'), ref('int_recaudit__this_build')] %}
    {% if not execute %}
        {{ return({}) }}
    {% endif %}
    {% set is_whole = not recaudit.own_models() | reject('in', selected_resources) | list %}
    {% if is_whole %}
        {% do recaudit.record_complete_build(finished=true) %}
    {% endif %}
    {{ return({
        'path': recaudit.published_path() if recaudit.is_finished(ref('recaudit__run_settings')) else none,
        'signature': recaudit.published_format().signature,
        'statements': recaudit.draft_statements(history if is_whole else history[:1]),
    }) }}
{% endmacro %}


{% macro draft_statements(history) %}
    {% set format = recaudit.published_format() %}
    {# Written first and uncompressed, so that its text is in the file's first block. #}
    create table recaudit_draft.{{ format.table }} (name string using compression uncompressed, version integer);
    insert into recaudit_draft.{{ format.table }} values ({{ recaudit.literal(format.name) }}, {{ format.version }});
    comment on table recaudit_draft.{{ format.table }} is 'One row, which marks this file as a published copy.';
    comment on column recaudit_draft.{{ format.table }}.name is 'The name of the format.';
    comment on column recaudit_draft.{{ format.table }}.version is 'Rises when a table or column goes or changes meaning.';
    checkpoint recaudit_draft;

    {% for table in recaudit.published_tables() %}
        {% set copy = 'recaudit_draft.' ~ recaudit.identifier(table.alias) %}
        create table {{ copy }} as select * from {{ table.relation_name }};
        comment on table {{ copy }} is {{ recaudit.literal(table.description | trim) }};
        {% for column in table.columns.values() %}
            comment on column {{ copy }}.{{ recaudit.identifier(column.name) }}
            is {{ recaudit.literal(column.description | trim) }};
        {% endfor %}
    {% endfor %}
    {{ recaudit.draft_history(history) }}
    checkpoint recaudit_draft;
{% endmacro %}
