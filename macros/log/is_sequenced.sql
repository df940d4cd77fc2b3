{# Whether any row has a sequence number. Sorting by a column of nulls is not free. #}
{% macro is_sequenced() %}
    {% set numbers = recaudit.first_row('select count(sequence_number) from ' ~ ref('stg_recaudit__log')) %}
    {{ return(numbers and numbers[0] > 0) }}
{% endmacro %}
