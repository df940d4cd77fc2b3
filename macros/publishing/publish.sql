{# Copies the result tables into a draft, then renames the draft to `path`. Clients keep the file that they opened. #}
{% macro publish(path) %}
    {{ return(adapter.dispatch('publish', 'recaudit')(path)) }}
{% endmacro %}

{% macro default__publish(path) %}
    {% do recaudit.prepare_destination(path) %}
    {% do recaudit.write_draft(recaudit.draft_path(path)) %}
    {% do recaudit.check_publishable_bytes(recaudit.draft_path(path)) %}
    {% do recaudit.discard_client_writes(path) %}
    {% do recaudit.move_draft_to(path) %}
{% endmacro %}


{% macro write_draft(draft) %}
    {% set format = recaudit.published_format() %}
    {# The old storage version is for the drivers of BI tools, which trail DuckDB. #}
    {% do run_query('attach ' ~ recaudit.literal(draft)
        ~ " as recaudit_draft (type duckdb, storage_version 'v1.0.0', recovery_mode 'no_wal_writes')") %}
    {% set left_over = run_query("select table_name from duckdb_tables() where database_name = 'recaudit_draft'") %}
    {% call statement('write_draft', auto_begin=false) %}
        {% for name in left_over.columns[0] if name != format.table %}
            drop table recaudit_draft.{{ recaudit.identifier(name) }};
        {% endfor %}

        {# Written first and uncompressed, so that its text is in the file's first block. #}
        {% if format.table not in left_over.columns[0] %}
            create table recaudit_draft.{{ format.table }} (name string using compression uncompressed, version integer);
            insert into recaudit_draft.{{ format.table }} (name) values ({{ recaudit.literal(format.name) }});
        {% endif %}
        update recaudit_draft.{{ format.table }} set version = {{ format.version }};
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
        checkpoint recaudit_draft;
        detach recaudit_draft;
    {% endcall %}
{% endmacro %}


{# A client's changes to the old copy wait in a log beside it, which DuckDB would replay onto the new one. #}
{% macro discard_client_writes(path) %}
    {% if run_query('from glob(' ~ recaudit.literal(recaudit.glob_escaped(path) ~ '.wal') ~ ')').rows %}
        {% do run_query("copy (select cast('' as blob)) to " ~ recaudit.literal(path ~ '.wal')
            ~ ' (format blob, use_tmp_file true)') %}
    {% endif %}
{% endmacro %}


{# Neither SQL nor Jinja can rename a file, but `copy` ends with a rename: it writes the draft's own bytes to the
   draft's own name, and moves that into place. #}
{% macro move_draft_to(path) %}
    {% call statement('move_draft', auto_begin=false) %}
        create or replace temporary table recaudit_draft_bytes as
        select content from read_blob({{ recaudit.literal(recaudit.glob_escaped(recaudit.draft_path(path))) }});
        select error('The draft of the published copy has gone. Is another build publishing to the same file?')
        where not exists (from recaudit_draft_bytes);
        copy recaudit_draft_bytes to {{ recaudit.literal(path) }} (format blob, compression 'none', use_tmp_file true);
        drop table recaudit_draft_bytes;
    {% endcall %}
{% endmacro %}
