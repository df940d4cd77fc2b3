{# Replaces dbt-spark's loader where recaudit is the root project: that one plans a cast per cell, which is slow,
   and leaves quotes in text unescaped. #}
{% macro spark__load_csv_rows(model, agate_table) %}
    {% set rows = [] %}
    {% for row in agate_table.rows %}
        {% set cells = [] %}
        {% for cell in row %}
            {% do cells.append(none if cell is none else cell | string) %}
        {% endfor %}
        {% do rows.append(cells) %}
    {% endfor %}
    {% set sql %}
        insert into {{ this }}
        select
            {%- for name in agate_table.column_names %}
            cast(cells[{{ loop.index0 }}] as {{ model.config.column_types.get(name) or adapter.convert_type(agate_table, loop.index0) }})
            {{- ',' if not loop.last }}
            {%- endfor %}
        from explode(from_json({{ recaudit.literal(tojson(rows)) }}, 'array<array<string>>')) as seed (cells)
    {% endset %}
    {% do adapter.add_query(sql, abridge_sql_log=true) %}
    {{ return(sql) }}
{% endmacro %}
