"""Whether a day's data has arrived and passed the gate."""

from dataclasses import dataclass
from datetime import date

from duckdb import DuckDBPyConnection

# Records, and a delivery that could not be loaded, have no dates. They count for a day that their path
# names, and for the day that they arrived and the day before.
_DATASETS = """
    with loaded as (select dataset_id from internal.deliveries where load_state = 'loaded'),
    named as (
        select *, contains(replace(manifest, '-', ''), strftime($date, '%Y%m%d')) as path_names_date from datasets
    )
    select source, feed, state, dataset_id, manifest, reason,
        state in ('quarantined', 'rejected', 'incomplete') and decided.dataset_id is null as needs_attention
    from named
    left join (from internal.stg_dataset_decisions select dataset_id where decision = 'reject') as decided
        using (dataset_id)
    where ($source is null or source = $source) and ($feed is null or feed = $feed) and state != 'superseded'
        and case
            when $date is null then true
            when first_date is null then delivered_at::date between $date and $date + 1 or path_names_date
            else $date between first_date and last_date
        end
    -- The next day's records are not late ones, where the day had its own.
    qualify not (
        first_date is null and dataset_id in (from loaded) and delivered_at::date > coalesce($date, 'infinity')
        and not path_names_date and bool_or(delivered_at::date = $date) over (partition by source, feed)
    )
    order by source, feed, manifest
"""

# A feed is due on each session of its venue: if it has a deadline, if it came for the session before, or if
# its source has sent nothing at all for the day.
_MISSING = """
    with feeds as (
        select source, feed, arg_max(venue, delivered_at) as venue, min(first_date) as first_date,
            max(last_date) filter (last_date < $date) as last_date,
            bool_or($date between first_date and last_date and state not in ('rejected', 'superseded')) as has_come
        from datasets
        where feed in ('events', 'trades', 'quotes', 'daily_bars', 'closes') and first_date is not null
        group by all
    ),
    sessions as (
        select venue, bool_or(session_date = $date) as is_open,
            max(session_date) filter (session_date < $date) as previous_date
        from internal.calendar_sessions
        group by all
    )
    select source, feed
    from feeds inner join sessions using (venue)
    where is_open and ($source is null or source = $source) and ($feed is null or feed = $feed)
    qualify not has_come and (
        last_date >= previous_date
        or (($source is not null or first_date < $date) and not bool_or(has_come) over (partition by source))
    )
    union
    select source, feed from triage
    where kind = 'missing_delivery' and status != 'dismissed' and session_date = $date
        and ($source is null or source = $source) and ($feed is null or feed = $feed)
    order by all
"""


@dataclass(frozen=True)
class Standing:
    source: str | None
    feed: str | None
    state: str
    dataset_id: str | None
    manifest: str | None
    reason: str
    needs_attention: bool


def standings(
    published: DuckDBPyConnection, day: date | None, source: str | None, feed: str | None
) -> list[Standing]:
    """The datasets of a day, or of all days, and a row in the state `missing` for each that has not come."""

    def rows(query: str, day: date | None = day) -> list[tuple]:  # type: ignore[type-arg]
        typed = query.replace("$date", "$date::date")
        return published.execute(typed, {"date": day, "source": source, "feed": feed}).fetchall()

    found = [Standing(*row) for row in rows(_DATASETS)]
    missing = rows(_MISSING) if day else []
    if not found and not missing and not rows(_DATASETS, None):
        missing = [(source, feed)]
    reason = f"Nothing was delivered for {day}" if day else "Nothing was delivered"
    return found + [Standing(source, feed, "missing", None, None, reason, True) for source, feed in missing]
