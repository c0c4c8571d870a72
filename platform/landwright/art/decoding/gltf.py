"""Reading a glTF file with trimesh, after checking what it names and how large it is."""

import io
import json
import posixpath
import re
import struct
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from trimesh.exchange.gltf import load_gltf

from landwright.art.arrays import MAX_TRIANGLES
from landwright.base.errors import InvalidInput
from landwright.base.text import decoded, shortened

_TRIANGLES, _STRIP = 4, 5
_MAX_NODES = 10_000
_UNDERSTOOD = re.compile(
    "KHR_(materials_.*|texture_transform|mesh_quantization|lights_punctual)|EXT_texture_webp"
)
_EMBEDDED = ":embedded"  # no file of a mod can have this name


class Material(NamedTuple):
    colour: NDArray[np.float64]
    """Linear red, green and blue, as is `emission`."""
    emission: NDArray[np.float64]
    image: int | None
    reference: Mapping[str, Any]
    """How it uses its texture: `texCoord` and KHR_texture_transform's keys."""
    two_sided: bool
    opaque: bool
    pixelated: bool


class Primitive(NamedTuple):
    faces: NDArray[np.integer]
    attributes: Mapping[str, NDArray[np.float64]]
    material: Material
    picture: Image.Image | None


class Document:
    def __init__(self, path: str, data: bytes) -> None:
        text, self._embedded = _chunks(data) if data.startswith(b"glTF") else (data, b"")
        if b'"asset"' not in text:
            raise InvalidInput("it is not glTF. Export it as a .glb, or for a picture use Sprite")
        self._path, self.tree = path, json.loads(decoded(text))
        if not str(self.tree["asset"]["version"]).startswith("2"):
            raise InvalidInput("it is not glTF 2. Export it again")
        for extension in self.tree.get("extensionsRequired", ()):
            if not _UNDERSTOOD.fullmatch(extension):
                raise InvalidInput(
                    f"it needs {shortened(extension, 60)}. Export it without compression"
                )
        self.nodes: list[dict[str, Any]] = self.tree.get("nodes", [])
        self.parents = dict(self._walk())
        """The parent of each node of the scene, or None. Parents come before their children."""
        shown = [one for node in self.parents for one in self._primitives_of(node)]
        if (count := sum(map(self._count_triangles, shown))) > MAX_TRIANGLES:
            raise InvalidInput(
                f"it has {count:,} triangles, and the limit is {MAX_TRIANGLES:,}. Simplify it"
            )
        if not count:
            raise InvalidInput("its scene has no triangles. Export it with its meshes")
        self._images = {self._material(one).image for one in shown} - {None}
        self._accessors: Mapping[str, NDArray[Any]] = {}
        self._geometry: Mapping[str, Any] = {}

    @property
    def needs(self) -> set[str]:
        """The paths of the mod's other files that it names."""
        named = [*self.tree["buffers"], *(self.tree["images"][n] for n in self._images)]
        uris = (one.get("uri", "data:") for one in named)
        return {self._resolved(uri) for uri in uris if not uri.startswith("data:")}

    def load(self, files: Mapping[str, bytes]) -> None:
        """Have trimesh decode each primitive as a mesh, and every accessor as it is.

        It would otherwise leave out skins, animations and all but the first set of coordinates.
        """
        tree, keys = self.tree, {id(p): p for n in self.parents for p in self._primitives_of(n)}
        images = {n: self._located(tree["images"][n]) for n in self._images}
        raw = {f"_{n}": n for n in range(len(tree["accessors"]))}
        meshes: list[dict[str, Any]] = []
        for key, one in keys.items():
            primitive: dict[str, Any] = {k: one[k] for k in ("mode", "indices") if k in one}
            primitive["attributes"] = {"POSITION": one["attributes"]["POSITION"], **raw}
            if (image := self._material(one).image) is not None:
                primitive["material"] = list(images).index(image)
            meshes.append({"name": str(key), "primitives": [primitive]})
            raw = {}
        plain = {name: tree[name] for name in ("asset", "accessors", "bufferViews")} | {
            "buffers": list(map(self._located, tree["buffers"])),
            "meshes": meshes,
            "images": list(images.values()),
            "textures": [{"source": n} for n in range(len(images))],
            "materials": [{"baseColorTexture": {"index": n}} for n in range(len(images))],
        }
        resolver: Any = {**files, _EMBEDDED: self._embedded}
        self._geometry = load_gltf(io.BytesIO(json.dumps(plain).encode()), resolver)["geometry"]
        self._accessors = self._geometry[meshes[0]["name"]]["vertex_attributes"]

    def accessor(self, index: int) -> NDArray[np.float64]:
        about, values = self.tree["accessors"][index], self._accessors[f"_{index}"]
        if "sparse" in about:
            raise InvalidInput("it has a sparse accessor. Export it without them")
        scale = np.iinfo(values.dtype).max if about.get("normalized") else 1
        return values.astype(np.float64) / scale

    def primitives(self, node: int) -> Iterator[Primitive]:
        for one in self._primitives_of(node):
            decoded, material = self._geometry[str(id(one))], self._material(one)
            picture = (
                None if material.image is None else decoded["visual"].material.baseColorTexture
            )
            if material.image is not None and picture is None:
                name = self.tree["images"][material.image].get("uri", "data:")
                name = "a texture inside it" if name.startswith("data:") else f"its texture {name}"
                raise InvalidInput(f"{name} cannot be read. Save that as a PNG or a JPEG")
            attributes = {name: self.accessor(n) for name, n in one["attributes"].items()}
            yield Primitive(decoded["faces"], attributes, material, picture)

    def _walk(self) -> Iterator[tuple[int, int | None]]:
        if scenes := self.tree.get("scenes"):
            roots = scenes[self.tree.get("scene", 0)].get("nodes", [])
        else:
            children = {child for node in self.nodes for child in node.get("children", ())}
            roots = [n for n in range(len(self.nodes)) if n not in children]
        found: list[tuple[int, int | None]] = [(root, None) for root in roots]
        for node, parent in found:  # the list grows during the loop
            if len(found) > _MAX_NODES:
                raise InvalidInput(
                    f"it has over {_MAX_NODES:,} nodes, or a loop of them. Join them"
                )
            yield node, parent
            found += [(child, node) for child in self.nodes[node].get("children", ())]

    def _primitives_of(self, node: int) -> list[dict[str, Any]]:
        """Points and lines are left out."""
        mesh = self.nodes[node].get("mesh")
        every = [] if mesh is None else self.tree["meshes"][mesh]["primitives"]
        solid = (one for one in every if one.get("mode", _TRIANGLES) in (_TRIANGLES, _STRIP))
        return [one for one in solid if self._count_triangles(one)]

    def _count_triangles(self, primitive: Mapping[str, Any]) -> int:
        accessor = primitive.get("indices", primitive["attributes"]["POSITION"])
        corners = int(self.tree["accessors"][accessor]["count"])
        return max(corners - 2 if primitive.get("mode") == _STRIP else corners // 3, 0)

    def _material(self, primitive: Mapping[str, Any]) -> Material:
        given = self.tree["materials"][primitive["material"]] if "material" in primitive else {}
        base = given.get("pbrMetallicRoughness", {})
        older = given.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness", {})
        colour = older.get("diffuseFactor") or base.get("baseColorFactor") or [1, 1, 1]
        reference = older.get("diffuseTexture") or base.get("baseColorTexture") or {}
        texture = self.tree["textures"][reference["index"]] if reference else {}
        webp = texture.get("extensions", {}).get("EXT_texture_webp", {})
        sampler = self.tree["samplers"][texture["sampler"]] if "sampler" in texture else {}
        # An emissive texture is not read, and its factor alone would light the whole part.
        emission = [0] * 3 if "emissiveTexture" in given else given.get("emissiveFactor", [0] * 3)
        return Material(
            np.array(colour[:3], float),
            np.array(emission, float),
            texture.get("source", webp.get("source")),
            reference | reference.get("extensions", {}).get("KHR_texture_transform", {}),
            bool(given.get("doubleSided")),
            given.get("alphaMode", "OPAQUE") == "OPAQUE",
            sampler.get("magFilter") == 9728,  # NEAREST
        )

    def _located(self, holder: Mapping[str, Any]) -> dict[str, Any]:
        """A buffer or an image, with the name that `load` gives its bytes."""
        if "bufferView" in holder or holder.get("uri", "").startswith("data:"):
            return dict(holder)
        return {**holder, "uri": self._resolved(holder["uri"]) if "uri" in holder else _EMBEDDED}

    def _resolved(self, uri: str) -> str:
        relative = unicodedata.normalize("NFC", unquote(uri)).replace("\\", "/")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self._path), relative))
        if ":" in path or path.startswith(("/", "../")):
            raise InvalidInput(
                f"it names {shortened(uri, 200)}, which is outside the mod. Put that file in the "
                "mod, or export the model as a .glb with its textures inside"
            )
        return path


def _chunks(glb: bytes) -> tuple[bytes, bytes]:
    """The JSON and the buffer of a binary file."""
    whole, length = struct.unpack_from("<II", glb, 8)
    if len(glb) < whole:
        raise InvalidInput("it is cut off. Download or export it again")
    return glb[20 : 20 + length], glb[28 + length : whole]
