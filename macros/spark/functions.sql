{# SQL functions for a Spark session: first those of DuckDB that the tick models call, then the dialect's own. #}
{% macro create_spark_functions() %}
    {% set functions %}
        divide(a bigint, b bigint) returns bigint return a div b;

        isfinite(x double) returns boolean return abs(x) < double('inf');

        regexp_matches(text string, pattern string) returns boolean return text rlike pattern;

        {# The session reads nanosecond timestamps as integers. #}
        epoch_ns(moment bigint) returns bigint return moment;

        middle_of(sorted array<double>) returns double return
            case when size(sorted) >= 5 then (sorted[(size(sorted) - 1) div 2] + sorted[size(sorted) div 2]) / 2 end;

        median_of_first(items array<double>, how_many bigint) returns double return
            middle_of(sort_array(array_compact(slice(items, 1, int(greatest(how_many, 0))))));

        significant_digits(x double, digits int) returns string return
            regexp_replace(
                replace(lower(format_string('%.' || digits || 'g', x)), 'infinity', 'inf'),
                r'(?:(\.\d*[1-9])|\.)0*(?=e|$)', '$1'
            );

        shortest_digits(x double) returns string return
            case
                when not isfinite(x) or x = 0 then replace(lower(string(x)), 'infinity', 'inf')
                when abs(x) >= 1e-4 and abs(x) < 1e16
                    then regexp_replace(string(cast(x as decimal(38, 21))), r'(\.\d+?)0*$', '$1')
                else regexp_replace(substring_index(string(x), 'E', 1), r'\.0$', '')
                    || format_string('e%+03d', int(substring_index(string(x), 'E', -1)))
            end
    {% endset %}
    {% for function in functions.split(';') %}
        {% do run_query('create or replace function ' ~ function) %}
    {% endfor %}
{% endmacro %}
