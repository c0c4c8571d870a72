"""The `landwright index` commands."""

import typer

from landwright.cli.index import add, build, check, keep

app = typer.Typer(
    help="Publish an index of mods, or choose which ones you use.", rich_markup_mode=None
)

# In the order of --help.
app.command()(add.add)
app.command()(add.remove)
app.command("list")(add.list_)
app.command()(build.build)
app.command()(build.yank)
app.command()(keep.init)
app.command()(check.check)
app.command()(check.accept)
app.command()(keep.revoke)
app.command()(keep.rekey)
