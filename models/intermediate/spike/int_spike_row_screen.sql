-- The test of int_spike_bucket_screen again, now row by row, on the few buckets that it kept.
-- A side of under five rows has no median, and clears nothing.
-- Only rows of a suspect bucket are sure to have their true neighbours here.
with prices as (
    select
        prices.*,
        settings.window_rows,
        settings.confirm,
        settings.k * settings.min_scale as min_distance,
        divide(settings.window_rows, 2) + 1 as reach
    from {{ ref('int_spike_prices') }} as prices
    inner join {{ ref('int_spike_settings') }} as settings on prices.check_id = settings.check_id
    where prices.x is not null
),

screened as (
    select
        check_id,
        row_order,
        source_row,
        event_ns,
        window_rows,
        x,
        divide(row_number() over in_time, divide(window_rows, 4) + 1) as block,
        is_in_suspect_bucket and (
            greatest(x - min(x) over behind, (max(x) over behind) - x) > min_distance
            or lag(x, 5) over in_time is null
        ) and (
            greatest(x - min(x) over ahead, (max(x) over ahead) - x) > min_distance
            or lead(x, 5) over in_time is null
            or not confirm
        ) as is_suspect
    from prices
    window
        in_time as (partition by check_id order by event_ns, row_order),
        behind as (partition by check_id order by event_ns, row_order {{ half_window('reach', 'behind') }}),
        ahead as (partition by check_id order by event_ns, row_order {{ half_window('reach', 'ahead') }})
),

-- Blocks of over a quarter of a window find a suspect's neighbours with no second sort.
needed_blocks as (
    select check_id, block + steps.step as block
    from screened
    cross join range(-8, 5) as steps (step)
    where is_suspect
)

select screened.* from screened
semi join needed_blocks using (check_id, block)
