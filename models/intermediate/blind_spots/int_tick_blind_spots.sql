with tapes as (
    select * from {{ ref('int_tapes') }}
),

blind_tapes as (
    select tape_id, 'crossed' as kind, 'A consolidated quote may lock or cross' as reason
    from tapes
    where book != 'single'
    union all
    select tape_id, 'cross_source' as kind, 'No reference source covers these minutes' as reason
    from tapes
    anti join {{ ref('int_compared_minutes') }} using (tape_id)
)

{{ tape_blind_spots('blind_tapes') }}
