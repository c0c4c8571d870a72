"""Land from a heightmap: read the file, learn what its numbers mean, and lay them on the map."""

from landwright_sdk import HEIGHT_MAX, HEIGHT_MIN, Generator, Land, hookimpl, read_picture

from . import codings, framing, raw


def generate(land: Land) -> None:
    data, params = land.attachment("image"), land.params
    picture = read_picture(data) or raw.read(data, params["raw"], params["width"])
    black, white, guessing = params["black"], params["white"], params["coding"] == "auto"
    coding = codings.guess(picture, black, white) if guessing else params["coding"]
    frame = framing.frame(picture, params["fit"], land.size)
    heights = codings.heights(picture, coding, black, white, frame)
    land.layer("height")[:] = frame.on_map(heights.clip(HEIGHT_MIN, HEIGHT_MAX), black)
    if guessing and black == codings.BLACK and (doubt := codings.doubt(coding, heights)):
        land.say(doubt)


@hookimpl
def landwright_generators() -> list[Generator]:
    height = {"type": "integer", "minimum": HEIGHT_MIN, "maximum": HEIGHT_MAX}
    params = {
        "black": height | {"default": codings.BLACK, "description": "The deepest sea."},
        "white": height | {"default": codings.WHITE, "description": "The highest peak."},
        "fit": choice(framing.FITS, "How a picture that is not square goes on the map."),
        "coding": choice(codings.CODINGS, "What the picture's numbers mean."),
        "raw": choice(["auto", *raw.TYPES], "The type of a RAW file's numbers."),
        "width": {
            "type": "integer",
            "minimum": 0,
            "maximum": raw.WIDEST,
            "default": 0,
            "description": "The pixels in a row of a RAW file, or 0 if it is square.",
        },
    }
    return [
        Generator(
            "image",
            generate,
            description="Land from a PNG, TIFF or RAW heightmap of your own.",
            params=params,
            attachments={"image": "sample.png"},
        )
    ]


def choice(names: list[str], description: str) -> dict[str, object]:
    return {"enum": names, "default": names[0], "description": description}
