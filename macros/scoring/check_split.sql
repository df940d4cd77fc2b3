{# Lists that are scored against another split than they were made for may have been fitted on its targets.
   The fingerprint reads the whole log, so only a build that needs it waits for it. #}
{% macro check_split() %}
    {% set given = recaudit.setting('split_id') %}
    {% set summary = ref('recaudit__split_summary') if given or recaudit.reads_lists() else none %}
    {% set unserved = 'select count(*) from ' ~ ref('stg_recaudit__own_lists') ~ ' where not ' ~ recaudit.is_named_in('model', 'served') %}
    {% set expected = recaudit.claimed_split() %}
    {% if summary and expected and recaudit.is_building() and (given or recaudit.first_row(unserved)[0]) %}
        {% set actual = recaudit.first_row('select split_id from ' ~ summary ~ " where cohort = 'all'")[0] %}
        {% if actual != expected %}
            {{ recaudit.fail(
                ('recaudit_split_id is ' if given else 'This database last exported split ') ~ expected
                ~ ', but this log and these vars give split ' ~ actual ~ '. '
                ~ 'Lists that were made for another split get scores that mean nothing. '
                ~ 'Run the command that `recaudit export` printed (its vars are in the export\'s vars.json), '
                ~ 'or build without the lists, export this split and train again.'
                ~ ('' if given else ' If the lists were made for this split, say so in recaudit_split_id.')
                ~ (' If it was exported before the backtest became the default, add recaudit_split: last_instant, '
                    ~ 'or global_time with the retail preset, which gives the same split again.' if recaudit.is_backtest() else '')
            ) }}
        {% endif %}
    {% endif %}
{% endmacro %}


{# The split that own lists are said to be for: the one given, else the last exported from this database, else none. #}
{% macro claimed_split() %}
    {% set exported = adapter.get_relation(this.database, this.schema, 'recaudit_last_export') if recaudit.is_building() %}
    {{ return(recaudit.setting('split_id') or (recaudit.first_row('select split_id from ' ~ exported)[0] if exported else none)) }}
{% endmacro %}
