from tapecheck.calendars import sessions

from tapecheck.store.build import current_build


def model(dbt, session):
    build = current_build()
    venues = dbt.ref("deliveries").filter("load_state = 'loaded'").select("venue").distinct().fetchall()
    return session.from_arrow(sessions(build.home, build.config, [venue for (venue,) in venues]))
