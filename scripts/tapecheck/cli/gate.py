"""Commands for the gate: its status, and people's decisions."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tapecheck import clock
from tapecheck.cli.common import HERE, Exit, HomeOption, print_table, say
from tapecheck.errors import TapecheckError
from tapecheck.home import Home

if TYPE_CHECKING:
    from tapecheck.store.decisions import Verdict

commands = typer.Typer()
PANEL = "The gate"

DatasetId = Annotated[str, typer.Argument(help="The dataset's id, or its manifest's path in the inbox.")]
FlagId = Annotated[str, typer.Argument(metavar="ID", help="A flag's id, or an incident's.")]
By = Annotated[str, typer.Option(metavar="NAME", help="Who decides.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why, for whoever reads the history.")]


@commands.command(rich_help_panel=PANEL)
def status(
    date: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d", "%Y%m%d"], help="The session.", show_default="all")
    ] = None,
    source: Annotated[str | None, typer.Option(help="Only this source.")] = None,
    feed: Annotated[str | None, typer.Option(help="Only this feed.")] = None,
    home: HomeOption = HERE,
) -> None:
    """Say whether the data has come and passed. Exits with 1 if any is held, incomplete or missing."""
    from tapecheck.status import standings
    from tapecheck.store.published import open_published

    with open_published(Home.at(home)) as published:
        found = standings(published, date.date() if date else None, source, feed)
    problems = [each for each in found if each.needs_attention]
    if shown := found if date else problems:
        print_table(
            ("state", "source", "feed", "dataset_id", "manifest", "reason"),
            [
                (each.state, each.source, each.feed, each.dataset_id, each.manifest, each.reason)
                for each in shown
            ],
        )
    if problems:
        say(f"{len(problems)} of {len(found)} need attention.", style="bold red")
        raise typer.Exit(Exit.NEEDS_ATTENTION)
    say(
        f"Nothing is held or missing. Datasets: {len(found)}." if found else "Nothing is due that day.",
        style="green",
    )


@commands.command(rich_help_panel=PANEL)
def release(dataset_id: DatasetId, by: By, reason: Reason, home: HomeOption = HERE) -> None:
    """Let a held dataset through the gate. Its rows with errors still stay out of the clean tables."""
    _decide(home, "release", dataset_id, by, reason)


@commands.command(rich_help_panel=PANEL)
def reject(dataset_id: DatasetId, by: By, reason: Reason, home: HomeOption = HERE) -> None:
    """Take a dataset out of the checks and the published data. Its rows stay in the store."""
    _decide(home, "reject", dataset_id, by, reason)


@commands.command(rich_help_panel=PANEL)
def ack(target: FlagId, by: By, reason: Reason, home: HomeOption = HERE) -> None:
    """Mark a flag or an incident as seen. An error still keeps its row out of the clean tables."""
    _decide(home, "ack", target, by, reason)


@commands.command(rich_help_panel=PANEL)
def dismiss(target: FlagId, by: By, reason: Reason, home: HomeOption = HERE) -> None:
    """Mark a flag or an incident as a false alarm. Its rows return to the clean tables."""
    _decide(home, "dismiss", target, by, reason)


@commands.command(rich_help_panel=PANEL)
def reopen(
    target: Annotated[str, typer.Argument(metavar="ID", help="The id of a dataset, a flag or an incident.")],
    by: By,
    reason: Reason,
    home: HomeOption = HERE,
) -> None:
    """Withdraw a decision, and leave the verdict to the rules again."""
    _decide(home, "reopen", target, by, reason)


def _decide(folder: Path, verdict: "Verdict", name: str, actor: str, reason: str) -> None:
    from tapecheck.review import find_target
    from tapecheck.store.decisions import Decision, record_decision

    if not actor.strip() or not reason.strip():
        raise TapecheckError("A decision needs a name after --by and a reason after --reason.")
    home = Home.at(folder)
    target = find_target(home, verdict, name)
    record_decision(
        home, Decision(decision=verdict, actor=actor, reason=reason, decided_at=clock.now(), **dict(target))
    )
    say(f"Recorded: {verdict} {target.target_type} {target.target_id}. It takes effect at the next build.")
    if target.replaces:
        say(f"It replaces the rows of {', '.join(target.replaces)} in each symbol-session that it covers.")
