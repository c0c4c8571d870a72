"""Building a new world's origin from the player's choices."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from landwright.base import canonical, documents, lfs
from landwright.base.errors import InvalidInput
from landwright.engine.catalog import Catalog
from landwright.engine.params import Params
from landwright.engine.state.origin import Origin, Recipe, hashes_of
from landwright.mods.profile import DEFAULT_GENERATOR
from landwright.replay.format.limits import MAX_ATTACHMENT_BYTES

DEFAULT_PLAY_SIZE = 512
"""The size of a new world in the window. Scripts and `Session.new` default to a smaller one."""


def random_seed() -> int:
    return secrets.randbelow(1_000_000)


def recipe_of(
    seed: int = 0,
    size: int = 256,
    generator: str = DEFAULT_GENERATOR,
    creative: bool = False,
    params: Any = None,
) -> Recipe:
    """Build a recipe, with the checks that are possible before any mod is loaded."""
    given = {"seed": seed, "size": size, "generator": generator, "creative": creative}
    keys = documents.plain(given | {"params": params or {}}, "world")
    documents.check(keys, documents.schema("script"), "A new world")
    return Recipe(**keys)


def of_recipe(recipe: Recipe, attachments: Mapping[str, Any], catalog: Catalog) -> Origin:
    spec = catalog.generator(recipe.generator)
    try:
        params = canonical.loads(spec.fill(Params(recipe.params)).text)
    except InvalidInput as error:
        raise InvalidInput(str(error), key="params") from None
    spec.check_attachments(attachments)
    files = {name: _read(source) for name, source in attachments.items()}
    return Origin(
        replace(recipe, generator=spec.id, params=params, attachments=hashes_of(files)), files
    )


def _read(source: Any) -> bytes:
    if not isinstance(data := source, bytes):
        with documents.reading(Path(source)), Path(source).open("rb") as stream:
            data = stream.read(MAX_ATTACHMENT_BYTES + 1)
        lfs.refuse_pointer(data, source, key="attachments")
    if len(data) > MAX_ATTACHMENT_BYTES:
        max_mib = MAX_ATTACHMENT_BYTES // 2**20
        raise InvalidInput(
            f"An attachment may be at most {max_mib} MiB. Compress or shrink the file.",
            key="attachments",
        )
    return data
