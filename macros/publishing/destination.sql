{# Where the copy goes, or none. A host project gets one only if it asks. #}
{% macro published_path() %}
    {{ return(adapter.dispatch('published_path', 'recaudit')()) }}
{% endmacro %}

{# Spark can't write a DuckDB file: `make build ENGINE=spark` does so after the build. #}
{% macro spark__published_path() %}
    {{ return(none) }}
{% endmacro %}

{% macro default__published_path() %}
    {% set given = recaudit.setting('publish_to') %}
    {% if given %}
        {{ return(none if given == 'none' else given) }}
    {% elif recaudit.is_standalone() and target.path and target.path != ':memory:' %}
        {{ return(modules.re.sub('\\.[^./\\\\]*$', '', target.path) ~ '_published.duckdb') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# The file that DuckDB's `copy ... (use_tmp_file)` renames to `path`. #}
{% macro draft_path(path) %}
    {{ return(modules.re.sub('([^/\\\\]+)$', 'tmp_\\1', path)) }}
{% endmacro %}


{# Stops unless publishing to `path` would replace nothing but an earlier copy, and makes its folder. #}
{% macro prepare_destination(path) %}
    {{ return(adapter.dispatch('prepare_destination', 'recaudit')(path)) }}
{% endmacro %}

{% macro default__prepare_destination(path) %}
    {% set fix = ' Name another file in recaudit_publish_to.' %}
    {% if modules.re.search('://|[/\\\\]$|\\.wal$', path)
        or run_query('from glob(' ~ recaudit.literal(recaudit.glob_escaped(path) ~ '/**') ~ ') limit 1').rows %}
        {{ recaudit.fail("Can't publish to " ~ path ~ ': it must be a local file, such as results.duckdb.' ~ fix) }}
    {% endif %}
    {% if run_query('from duckdb_tables() where database_name = current_database() and table_name = '
        ~ recaudit.literal(recaudit.published_format().table)).rows %}
        {{ recaudit.fail("The build's own database, " ~ target.path ~ ', is a published copy. Build in another file.') }}
    {% endif %}
    {% for file in [path, recaudit.draft_path(path)] if recaudit.is_other_file(file) %}
        {{ recaudit.fail("Can't publish to " ~ path ~ ': that would overwrite ' ~ file
            ~ ', which is not a published copy.' ~ fix) }}
    {% endfor %}

    {# A partitioned copy of no rows makes one folder and writes nothing. #}
    {% for folder_end in modules.re.finditer('(?<=[^/\\\\])[/\\\\]', path) %}
        {% do run_query('copy (select 1 as part, 1 as value where false) to ' ~ recaudit.literal(path[:folder_end.start()])
            ~ ' (format csv, partition_by part, overwrite_or_ignore)') %}
    {% endfor %}
{% endmacro %}


{# A copy is known by its first bytes, since attaching it would fail while a client holds its lock. #}
{% macro is_other_file(path) %}
    {% set sql %}
        select filename
        from read_blob({{ recaudit.literal(recaudit.glob_escaped(path)) }})
        where content[9:12] != 'DUCK'
            or not contains(cast(content[:300000] as string), {{ recaudit.literal(recaudit.published_format().name) }})
    {% endset %}
    {{ return(run_query(sql).rows | length > 0) }}
{% endmacro %}


{% macro glob_escaped(path) %}
    {{ return(modules.re.sub('([*?[])', '[\\1]', path)) }}
{% endmacro %}
