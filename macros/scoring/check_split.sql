{# Lists that are scored against another split than they were made for may have been fitted on its targets.
   The fingerprint reads the whole log, so only a build that needs it waits for it. #}
{% macro check_split() %}
    {% set given = recaudit.setting('split_id') %}
    {% set summary = ref('recaudit__split_summary') if given or recaudit.has_own_lists() else none %}
    {% if summary is not none and recaudit.is_building() %}
        {% set last_export = adapter.get_relation(this.database, this.schema, 'recaudit_last_export') %}
        {% set actual = recaudit.first_row('select split_id from ' ~ summary ~ " where cohort = 'all'")[0] %}
        {% set expected = given or (recaudit.first_row('select split_id from ' ~ last_export)[0] if last_export else actual) %}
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
