-- A bad print is far from the prices on both sides of it. After a real jump, the prices ahead agree with it.
-- Blind to a run of bad prints longer than half a window, which drags the medians with it.
with scores as (
    select
        scores.*,
        settings.rule,
        settings.tape_id,
        settings.source,
        settings.feed,
        settings.symbol,
        settings.session_date,
        settings.k,
        settings.confirm,
        greatest(scores.deviation, settings.min_scale * {{ room_at('scores.event_ns', 'settings') }}) as scale
    from {{ ref('int_spike_scores') }} as scores
    inner join {{ ref('int_spike_settings') }} as settings on scores.check_id = settings.check_id
),

spikes as (
    select
        scores.*,
        slices.dataset_id,
        parts.source_file,
        scores.from_behind / scores.scale as observed,
        scores.k as threshold,
        {{ printf(
            '%s %.8g against a median of %.8g',
            "case when scores.feed = 'quotes' then 'mid-quote' else 'price' end",
            'coalesce(ln(scores.price) * near_zero.price_unit, scores.price)',
            'coalesce(ln(scores.median_price) * near_zero.price_unit, scores.median_price)'
        ) }} as detail
    from scores
    inner join {{ ref('int_pending_slices') }} as slices
        on scores.tape_id = slices.tape_id and scores.row_order - scores.source_row = slices.row_order_base
    inner join {{ ref('stg_parts') }} as parts on slices.part_id = parts.part_id
    left join {{ ref('int_near_zero_tapes') }} as near_zero on scores.tape_id = near_zero.tape_id
    where
        scores.from_behind > scores.k * scores.scale
        and (scores.from_ahead > scores.k * scores.scale or not scores.confirm)
        -- Beside such a run, a trade at the market's price is far only from a median that the run has dragged.
        and not exists (
            select 1 from {{ ref('int_erroneous_levels') }} as runs
            where
                runs.tape_id = scores.tape_id
                and abs(ln(scores.price) - runs.market_x) < runs.min_jump / 2
                and greatest(scores.from_behind, scores.from_ahead) > runs.min_jump / 2
        )
),

late_spikes as (
    select
        prints.*,
        settings.rule, settings.source, settings.feed, settings.symbol, settings.session_date,
        prints.distance / nullif(settings.min_scale, 0) as observed,
        ln(settings.late_factor) / nullif(settings.min_scale, 0) as threshold,
        {{ printf(
            'price %.8g, in a session that traded at %.8g to %.8g', 'prints.price', 'prints.low', 'prints.high'
        ) }} as detail
    from {{ ref('int_spike_late_prints') }} as prints
    inner join {{ ref('int_spike_settings') }} as settings on prints.tape_id = settings.tape_id
    where prints.distance > ln(settings.late_factor)
)

{{ row_flags('spikes') }}
union all
{{ row_flags('late_spikes') }}
