{# Names every problem in one message. #}
{% macro check_settings() %}
    {% set problems = (recaudit.unknown_vars() + recaudit.bad_values()) or recaudit.conflicting_settings() %}
    {% if problems %}
        {{ recaudit.fail(problems | join('\n')) }}
    {% endif %}
{% endmacro %}


{% macro unknown_vars() %}
    {% set names = recaudit.known_settings().keys() | list %}
    {% set problems = [] %}
    {% for given in invocation_args_dict.get('vars') or {} %}
        {% set name = given.removeprefix('recaudit_') %}
        {% if name != given and name not in names %}
            {% set alike = [] %}
            {% for known in names if known[:4] == name[:4] or known[-4:] == name[-4:] %}
                {% do alike.append('recaudit_' ~ known) %}
            {% endfor %}
            {% do problems.append(given ~ ' is not a var. '
                ~ ('Did you mean ' ~ alike | join(' or ') ~ '? ' if alike else '') ~ 'docs/vars.md lists them all.') %}
        {% elif name == given and recaudit.is_standalone() %}
            {% do problems.append(given ~ ' is not a var: each starts with recaudit_'
                ~ (', as in recaudit_' ~ name if name in names else '') ~ '.') %}
        {% endif %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}


{% macro bad_values() %}
    {% set problems = [] %}
    {% for name, spec in recaudit.known_settings().items() %}
        {% set value = recaudit.given_setting(name, spec) %}
        {% if value is not none and not recaudit.fits_setting(value, spec) %}
            {% do problems.append('recaudit_' ~ name ~ ' is ' ~ (tojson(value) or value) ~ ', but must be '
                ~ {'filled': 'a list of one or more values, each ', 'any': 'a list, each value '}.get(spec.list, '')
                ~ recaudit.describe_kind(spec) ~ '.') %}
        {% endif %}
    {% endfor %}
    {{ return(problems) }}
{% endmacro %}


{% macro conflicting_settings() %}
    {% set problems = [] %}
    {% for file, relation in [
        ('input', 'relation'), ('items', 'items_relation'), ('recommendations', 'recommendations_relation')
    ] if recaudit.setting(file) and recaudit.setting(relation) %}
        {% do problems.append('Give recaudit_' ~ file ~ ' or recaudit_' ~ relation ~ ', not both.') %}
    {% endfor %}
    {% for start, end in [('users_from', 'users_until'), ('test_from', 'test_until')]
        if recaudit.setting(start) and recaudit.setting(end) and recaudit.setting_us(start) >= recaudit.setting_us(end) %}
        {% do problems.append('recaudit_' ~ start ~ ' must be before recaudit_' ~ end ~ '.') %}
    {% endfor %}
    {% if recaudit.setting('split') in ('user_ratio', 'random')
        and (recaudit.setting('test_from') or recaudit.setting('test_until')) %}
        {% do problems.append('recaudit_test_from and recaudit_test_until do not apply to the '
            ~ recaudit.setting('split') ~ ' split. Leave them out, or use backtest.') %}
    {% endif %}
    {% set learned = recaudit.models_with('made_by', 'python') %}
    {% for model in recaudit.setting('model_params') if model not in learned and recaudit.setting('learned_models') %}
        {% do problems.append("recaudit_model_params names '" ~ model ~ "', but the models with parameters are " ~ learned | join(', ') ~ '.') %}
    {% endfor %}
    {% for name, address in recaudit.setting('models').items() %}
        {% if name is not string or not name.strip() or name | lower in recaudit.built_in_models() %}
            {% do problems.append("recaudit_models has '" ~ name ~ "', but a name must be text, and not a built-in model's.") %}
        {% elif address is not string or not modules.re.fullmatch('.+:\\w+', address) %}
            {% do problems.append('In recaudit_models, ' ~ name ~ ' is ' ~ address ~ ', but must be file.py:Class or module:Class.') %}
        {% endif %}
    {% endfor %}
    {% set taken = 'user_id item_id occurred_at value part user_position history_length gap user_status item_age item_popularity'.split() %}
    {% for name in recaudit.setting('segments') | map('lower') %}
        {% if name in taken %}
            {% do problems.append('recaudit_segments names ' ~ name ~ ' twice, or recaudit uses that name itself. Rename the column.') %}
        {% endif %}
        {% do taken.append(name) %}
    {% endfor %}
    {% if recaudit.setting('must_beat_incumbent') and not recaudit.setting('incumbent') %}
        {% do problems.append('recaudit_must_beat_incumbent needs recaudit_incumbent, the model in production.') %}
    {% endif %}
    {% if recaudit.setting('refit_every') and not recaudit.is_backtest() %}
        {% do problems.append('recaudit_refit_every applies only to the backtest. Leave it or recaudit_split out.') %}
    {% endif %}
    {% if not recaudit.setting('baselines') | select('in', recaudit.asked_models()) | list %}
        {% do problems.append(recaudit.setting('baselines')[0] ~ ' needs recaudit_repeats: keep.') %}
    {% endif %}
    {{ return(problems) }}
{% endmacro %}
