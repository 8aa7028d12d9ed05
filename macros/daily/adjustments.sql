{#
    CTEs for adjusted_bars, which end in two that it reads, per source and security:
    `factors`, the shares that one share has since become, by range of basis dates; and `payouts`, per
    share of today, on the session that they take effect. A spin-off of no stated value is NaN.
#}
{% macro adjustments(bars, actions) -%}
    securities as (
        select source, security, max(venue) as venue, max(basis_date) as basis_date from {{ bars }}
        group by all
    ),

    listed as (
        {{ own_actions(bars, 'source, security', 'date') }}
        union all
        select securities.source, securities.security, {{ delivered_action('actions', 'actions.source', 'actions.valid_from') }}
        from ({{ with_security(actions, 'ex_date') }}) as actions
        -- A split that is still to come leaves the latest prices as they are.
        inner join securities on actions.security = securities.security and actions.ex_date <= securities.basis_date
    ),

    counted as (
        select * from ({{ counted_once('listed', 'source, security') }})
        where not (action = 'dividend' and is_repeat)
    ),

    factors as (
        select
            source,
            security,
            lag(ex_date, 1, date '0001-01-01') over by_date as first_date,
            ex_date - 1 as last_date,
            product(size) over (by_date rows between current row and unbounded following) as factor,
            (source, security) in (select (source, security) from counted where action != 'split') as has_dividends
        from (
            select source, security, ex_date, size from counted where action = 'split'
            union all
            select source, security, date '9999-12-31', 1 from securities
        )
        window by_date as (partition by source, security order by ex_date)
    ),

    payouts as (
        select
            counted.source,
            counted.security,
            if(not counted.is_own and sessions.session_date - counted.ex_date < 10, sessions.session_date, counted.ex_date) as date,
            sum(counted.size / factors.factor) filter (where counted.action = 'dividend') as dividend,
            sum(coalesce(counted.size / factors.factor, 'nan')) filter (where counted.action = 'spinoff') as spinoff
        from counted
        inner join securities using (source, security)
        inner join factors
            on counted.source = factors.source and counted.security = factors.security
                and counted.basis_date between factors.first_date and factors.last_date
        asof left join {{ ref('calendar_sessions') }} as sessions
            on securities.venue = sessions.venue and counted.ex_date <= sessions.session_date
        where counted.action != 'split'
        group by all
    )
{%- endmacro %}
