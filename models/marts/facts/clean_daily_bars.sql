{{ clean_facts('daily_bars', ref('daily_bar_versions')) }}
