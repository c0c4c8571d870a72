"""The `landwright mod` commands. Only `check`, `info`, `strings` and `--try-saves` run mods."""

import typer

from landwright.cli.mod import (
    allow,
    check,
    config,
    enable,
    info,
    install,
    new,
    pack,
    publish,
    remove,
    search,
    strings,
    update,
)
from landwright.cli.mod.list import list_

app = typer.Typer(help="Install, make and check mods.", rich_markup_mode=None)

# In the order of --help.
app.command("list")(list_)
app.command()(remove.remove)
app.command("uninstall", hidden=True)(remove.remove)
app.command()(remove.prune)
app.command()(enable.hold)
app.command()(allow.allow)
app.command()(enable.disable)
app.command()(config.config)
app.command()(search.search)
app.command()(install.install)
app.command()(update.update)
app.command()(enable.enable)
app.command()(install.sync)
app.command()(info.info)
app.command()(new.new)
app.command()(check.check)
app.command()(strings.strings)
app.command()(pack.pack)
app.command("hash")(pack.hash_)
app.command()(publish.publish)
app.command()(publish.owners)
