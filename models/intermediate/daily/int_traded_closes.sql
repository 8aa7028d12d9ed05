{{ official_closes(ref('int_traded_close_slices')) }}
