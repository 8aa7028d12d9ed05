-- A corrected list of corporate actions must be able to move one to another date. So where it names
-- the list that it supersedes, it replaces all that the list said of a symbol.
select distinct
    older.dataset_id,
    older.feed,
    older.symbol,
    pairs.newer_id,
    pairs.delivered_ns,
    newer.turn,
    newer.feed = 'corporate_actions' and len(datasets.supersedes) > 0 as covers_every_date
from {{ ref('int_fact_slices') }} as older
inner join {{ ref('int_supersessions') }} as pairs on older.dataset_id = pairs.older_id
inner join {{ ref('int_fact_slices') }} as newer
    on
        pairs.newer_id = newer.dataset_id and older.source = newer.source and older.feed = newer.feed
        and older.symbol is not distinct from newer.symbol
inner join {{ ref('stg_datasets') }} as datasets on newer.dataset_id = datasets.dataset_id
