{# The bid or ask of `quotes`, or null. A zero is an empty side, unless the instrument can trade at zero and the
   side has a size. `tapes` is int_price_tapes. #}
{% macro usable_side(side) -%}
    case
        when quotes.{{ side }} > 0 and isfinite(quotes.{{ side }}) then quotes.{{ side }}
        when tapes.is_signed and isfinite(quotes.{{ side }}) and (quotes.{{ side }} < 0 or quotes.{{ side }}_size > 0)
            then quotes.{{ side }}
    end
{%- endmacro %}
