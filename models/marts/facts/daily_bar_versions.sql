{{ published_versions('daily_bars') }}
