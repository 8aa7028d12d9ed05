{{ numbered_series(ref('int_pending_partitions')) }}
