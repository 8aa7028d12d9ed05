{{ rescalings(ref('int_daily_rows'), ref('int_repriced_bars')) }}
