{{ repriced_bars(ref('int_daily_rows')) }}
