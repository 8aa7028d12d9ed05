-- Under ten rows, some row has five on neither side.
with counts as (
    select tape_id, sum(row_count) as tape_rows
    from {{ ref('int_spike_buckets') }}
    group by tape_id
),

blind_tapes as (
    select
        settings.tape_id,
        settings.rule,
        'spike' as kind,
        case
            when settings.window_rows < 5 then 'The window is under the 5 rows that a median needs'
            when settings.feed = 'quotes' then 'Too few rows: a symbol needs 10 quotes within max_spread in a session'
            else 'Too few rows: a symbol needs 10 market prices in a session'
        end as reason
    from {{ ref('int_spike_settings') }} as settings
    left join counts on settings.tape_id = counts.tape_id
    where settings.window_rows < 5 or coalesce(counts.tape_rows, 0) < 10
)

{{ tape_blind_spots('blind_tapes', rule='blind.rule') }}
