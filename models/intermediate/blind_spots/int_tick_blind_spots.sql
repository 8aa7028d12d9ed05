with tapes as (
    select * from {{ ref('int_tapes') }}
),

blind_tapes as (
    select tape_id, 'sequence' as kind, 'The manifest names no contiguous column' as reason
    from tapes
    where contiguous is null
    union all
    select tape_id, 'sequence' as kind, 'The contiguous column holds no whole numbers' as reason
    from {{ ref('int_sequence_numbers') }}
    group by tape_id
    having count(number) = 0
    union all
    select tape_id, 'crossed' as kind, 'A consolidated quote may lock or cross' as reason
    from tapes
    where book != 'single'
    union all
    select tape_id, 'cross_source' as kind, 'No reference source covers these minutes' as reason
    from tapes
    anti join {{ ref('int_compared_minutes') }} using (tape_id)
)

{{ tape_blind_spots('blind_tapes') }}
