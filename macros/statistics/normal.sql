{# The chance that a standard normal lies further from zero than z: erfc(|z| / sqrt(2)), which neither engine has.
   This is the midpoint rule on erfc's integral, in steps of a half, plus the term for its pole.
   Thirteen steps leave a relative error below 1e-12, far into the tail. #}
{% macro normal_p_value(z) -%}
    {%- set x = '(abs(' ~ z ~ ') / sqrt(2))' -%}
    least(1, {{ x }} * exp(-power({{ x }}, 2)) / pi() * (
        {%- for step in range(13) -%}
            {%- set node = ((step + 0.5) / 2) ** 2 -%}
            {{ ' + ' if not loop.first }}exp(-{{ node }}) / ({{ node }} + power({{ x }}, 2))
        {%- endfor -%}
    ) + case when {{ x }} < 2 * pi() then 2 / (1 + exp(4 * pi() * {{ x }})) else 0 end)
{%- endmacro %}


{# Standard errors on each side of a 95% interval. #}
{% macro z_95() -%}
    1.959963984540054e0
{%- endmacro %}


{# Two-sided, for a mean of paired differences. With no spread there is no z, but the sign test is exact. #}
{% macro paired_p_value(difference, standard_error, size) -%}
    case
        when abs({{ difference }}) < {{ recaudit.rounding_error() }} then 1
        when {{ standard_error }} > 0 then {{ recaudit.normal_p_value(difference ~ ' / ' ~ standard_error) }}
        else power(0.5, {{ size }} - 1)
    end
{%- endmacro %}
