"""Gathers the commands, and turns a user's mistake into a message."""

import sys

import typer

from tapecheck.cli import gate, lineage, own_rules, report, upkeep
from tapecheck.cli.common import Exit, say
from tapecheck.errors import StoreError, TapecheckError

app = typer.Typer(
    help="Checks market data, holds back what cannot be trusted, and keeps every correction.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(report.commands)
app.add_typer(gate.commands)
app.add_typer(own_rules.commands)
app.add_typer(lineage.commands)
app.add_typer(upkeep.commands)


def main() -> None:
    try:
        app(prog_name="tapecheck")
    except (TapecheckError, OSError) as error:
        say(f"Error: {error}", style="red", stderr=True)
        sys.exit(Exit.FAILED if isinstance(error, StoreError | OSError) else Exit.MISTAKE)
