{# Stops the build on an unreadable row, unless those are skipped, and on a log of which nothing is left. #}
{% macro check_log(log, occurred_us) %}
    {% if not recaudit.is_building() %}
        {{ return('') }}
    {% endif %}
    {% set sql %}
        select {{ recaudit.log_dropped_by(occurred_us) }} as step, count(*) as row_count
        from {{ log }}
        group by 1
    {% endset %}
    {% set counts = dict(run_query(sql).rows | map('list')) %}
    {% set total = counts.values() | sum %}
    {% if counts.unreadable and (not recaudit.setting('skip_bad_rows') or none not in counts) %}
        {{ recaudit.fail(counts.unreadable ~ ' of the log\'s ' ~ total ~ ' rows cannot be read. '
            ~ recaudit.unreadable_example(log, occurred_us)
            ~ (' To count them and leave them out, set recaudit_skip_bad_rows: true.' if none in counts else '')) }}
    {% elif not counts %}
        {{ recaudit.fail('The log is empty: it has columns but no rows. Check the export or the query that made it, '
            ~ 'and that a file has one kind of line end.') }}
    {% elif none not in counts %}
        {% set causes = [] %}
        {% for step, cause in [
            ('missing_fields', 'lack a user, an item or a time (check recaudit_columns)'),
            ('where', 'fail recaudit_where'),
            ('min_rating', 'are below recaudit_min_rating'),
        ] if step in counts %}
            {% do causes.append(counts[step] ~ ' ' ~ cause) %}
        {% endfor %}
        {{ recaudit.fail('None of the log\'s ' ~ total ~ ' rows is left: ' ~ causes | join(', and ') ~ '.') }}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{% macro log_dropped_by(occurred_us) -%}
    case
        when left_out_for is null then case when {{ occurred_us }} is null then 'unreadable' end
        when left_out_for = 'missing_fields' then left_out_for
        when left_out_for in ('where', 'min_rating') and {{ occurred_us }} is not null then left_out_for
        else 'unreadable'
    end
{%- endmacro %}


{% macro unreadable_example(log, occurred_us) %}
    {% set sql %}
        select
            nullif(nullif(left_out_for, 'where'), 'min_rating') as problem,
            time_number,
            cast({{ recaudit.to_timestamp('coalesce(time_us, month_first_us)') }} as string) as time_text
        from {{ log }}
        where {{ recaudit.log_dropped_by(occurred_us) }} = 'unreadable'
        order by problem nulls last, time_number nulls last, time_text
        limit 1
    {% endset %}
    {% set row = run_query(sql).rows[0] %}
    {% if row.problem %}
        {{ return(row.problem) }}
    {% endif %}
    {% set time = 'that reads as ' ~ row.time_text if row.time_number is none
        else recaudit.plain_number(row.time_number) %}
    {{ return('The time ' ~ time ~ ' is not written like the rest, or is outside the years 0 to 9999. '
        ~ 'Write all times one way, and name it in recaudit_time_format.') }}
{% endmacro %}


{# SQL for a sentence about a value that can't be read. #}
{% macro value_problem(column, value, complaint) -%}
    {{ recaudit.literal('In ' ~ column ~ ', "') }} || left({{ value }}, 80) || {{ recaudit.literal('" ' ~ complaint) }}
{%- endmacro %}


{% macro rounded_id_problem(column, id) -%}
    {{ recaudit.value_problem(column, id, 'is an id that has lost digits. Export the column as text.') }}
{%- endmacro %}


{# Post-hook: an input that was given but yields nothing would only show as quietly empty results. #}
{% macro check_has_rows(name) %}
    {% set spec = recaudit.input_spec(name) %}
    {% set given = recaudit.setting(spec.files) or recaudit.setting(spec.relation) %}
    {% if execute and given and not run_query('select 1 from ' ~ this ~ ' limit 1').rows %}
        {{ recaudit.fail('There is no row with an item in ' ~ spec.label ~ ' (' ~ given
            ~ '). Check the export that made it.') }}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{# Post-hook on the catalogue. #}
{% macro check_catalogue_meets(log) %}
    {% if execute %}
        {% set example = run_query('select min(item_id) from ' ~ this).rows[0][0] %}
        {% set shared = 'select 1 from ' ~ log ~ ' where item_id in (select item_id from ' ~ this ~ ') limit 1' %}
        {% if example is not none and not run_query(shared).rows %}
            {% set logged = run_query('select min(item_id) from ' ~ log).rows[0][0] %}
            {{ recaudit.fail('No item of the catalogue is in the log: its ids look like "' ~ example
                ~ '", and the log\'s like "' ~ logged ~ '". Ids are text, so 007 is not 7. '
                ~ 'Check the file, and recaudit_item_columns.') }}
        {% endif %}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{# Post-hook on the log. NA can be somebody's id, but on many rows it is more likely a word for none. #}
{% macro check_null_words() %}
    {% if recaudit.has_read_delimited() and 'nullstr' not in recaudit.setting('read_options') %}
        {% for role in ['user', 'item'] %}
            {% set sql %}
                select {{ role }}_id, count(*)
                from {{ this }}
                where {{ role }}_id in ('NA', 'N/A', 'n/a', 'NULL', 'null', 'None', 'NaN', 'nan', '#N/A')
                    and left_out_for is null
                group by 1
                having count(*) >= greatest(100, (select count(*) from {{ this }}) / 1000)
                order by 1
            {% endset %}
            {% for word, row_count in run_query(sql).rows %}
                {{ recaudit.fail(row_count ~ ' rows of the log have the ' ~ role ~ ' "' ~ word ~ '". '
                    ~ 'If that means none, set recaudit_read_options: {nullstr: "' ~ word ~ '"}. '
                    ~ 'If it is an id, set {nullstr: ""}.') }}
            {% endfor %}
        {% endfor %}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{# Post-hook on the own lists. A slip in a model's name would split its lists in two, and lower both scores. #}
{% macro check_model_names() %}
    {% set sql %}
        select min(model), max(model)
        from (select distinct model from {{ this }})
        group by lower(trim(trailing '.' from model))
        having count(*) > 1
        order by 1
    {% endset %}
    {% for one, other in (run_query(sql).rows if execute else []) %}
        {{ recaudit.fail('The own lists have the models "' ~ one ~ '" and "' ~ other
            ~ '". Spell them alike, or name them apart.') }}
    {% endfor %}
    {{ return('') }}
{% endmacro %}
