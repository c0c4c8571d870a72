"""Small art files for tests. The glTF is written from its specification, with no library."""

import base64
import io
import json
import struct
import wave

import numpy as np
from PIL import Image

RED, BLUE = (255, 0, 0), (0, 0, 255)
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_COMPONENTS = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}


def png(*rows, side=8):
    """A picture of horizontal bands, from the top."""
    image = Image.fromarray(np.array(rows, np.uint8)[:, None])
    image.resize((side, side), Image.Resampling.NEAREST).save(file := io.BytesIO(), "png")
    return file.getvalue()


def tone(hertz, seconds=0.3, rate=22050):
    samples = 20_000 * np.sin(np.arange(int(rate * seconds)) * 2 * np.pi * hertz / rate)
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(samples.astype(np.int16).tobytes())
    return file.getvalue()


class Gltf(dict):
    def __init__(self):
        super().__init__(asset={"version": "2.0"}, scenes=[{"nodes": []}])
        self.buffer = b""

    def add(self, table, item):
        self.setdefault(table, []).append(item)
        return len(self[table]) - 1

    def view(self, data):
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)}
        self.buffer += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view)

    def accessor(self, values, dtype="float32", **more):
        array = np.array(values, dtype).reshape(len(values), -1)
        about = {"componentType": _COMPONENTS[dtype], "type": _TYPES[array.shape[1]], **more}
        return self.add(
            "accessors", about | {"bufferView": self.view(array.tobytes()), "count": len(array)}
        )

    def material(self, colour=(1, 1, 1), picture=None, **more):
        """`picture` is a file's bytes, or its address."""
        base = {"baseColorFactor": [*colour, 1]}
        if picture:
            image = (
                {"uri": picture}
                if isinstance(picture, str)
                else {"bufferView": self.view(picture), "mimeType": "image/png"}
            )
            base["baseColorTexture"] = {
                "index": self.add("textures", {"source": self.add("images", image)})
            }
        return self.add("materials", {"pbrMetallicRoughness": base, **more})

    def node(self, parent=None, **fields):
        index = self.add("nodes", fields)
        siblings = (
            self["scenes"][0]["nodes"]
            if parent is None
            else self["nodes"][parent].setdefault("children", [])
        )
        siblings.append(index)
        return index

    def tower(self, material=None, copies=1, **attributes):
        """A mesh of four walls, 1 wide and 2 tall. Its 8 corners go bottom, top, bottom, top."""
        around = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
        corners = [(x, y, z) for x, z in around for y in (0, 2)]
        faces = [(2 * wall + n) % 8 for wall in range(4) for n in (0, 2, 3, 0, 3, 1)]
        attributes |= {
            "POSITION": self.accessor(corners),
            "TEXCOORD_0": self.accessor([(0.5, 0.95 - 0.45 * y) for _, y, _ in corners]),
        }
        primitive = {"attributes": attributes, "indices": self.accessor(faces * copies, "uint16")}
        primitive |= {} if material is None else {"material": material}
        return self.add("meshes", {"primitives": [primitive]})

    def text(self, address=None):
        """With no `address` for its buffer, that is inside it."""
        inside = "data:application/octet-stream;base64," + base64.b64encode(self.buffer).decode()
        buffers = [{"byteLength": len(self.buffer), "uri": address or inside}]
        return json.dumps(self | {"buffers": buffers}, indent=1).encode()

    def binary(self):
        text = json.dumps(self | {"buffers": [{"byteLength": len(self.buffer)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.buffer), b"BIN\0") + self.buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def tower(picture=None, colour=(1, 1, 1), copies=1):
    model = Gltf()
    model.node(mesh=model.tower(model.material(colour, picture), copies))
    return model
