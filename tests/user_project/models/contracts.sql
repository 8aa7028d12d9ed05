select 'OIL_FUTURE' as symbol, 'future' as asset_class
