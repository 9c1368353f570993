# SPDX-License-Identifier: GPL-3.0-or-later
"""Results outlast cropping, scaling, flipping and turning the image, and work on its layers."""

import random
import struct
import zlib
from pathlib import Path

import tap
from exr import write_exr
from picture import Picture
from project import promised
from session import Gimp, new_profile, quote
from yard import (EYE_HEIGHT, FOCAL, HEIGHT, WIDTH, Yard, add, changed_share, copied, edit, names,
                  opened, reopened, told, update_all)

MOST_CHANGED = 0.02

# Points, lengths and directions that are given, and those that are found.
RESULTS = ["view exposure=1", "outline width=2% taper=0.5", "edges", "scan shape=sphere",
           "intersect preset=force-field center=70,60", "water shore=60,70", "fog noise=0.7",
           "defocus blades=5 radius=4", "ao",
           "relight light1=point light1-point=30%,40% light2=directional",
           "mask facing=direction", "merge object-color-layer=V.Combined distance=7", "decode",
           "tone pattern=flat paper=none"]
BY_HAND = {"mend", "place"}  # These have a test of their own.
STACK = ["outline", "relight", "intersect", "fog"]
EDITS = ["crop", "reduce", "enlarge", "squeeze", "flip", "upend", "turn", "turn-back", "widen",
         "narrow"]


def each_canvas(gimp: Gimp, image: int, results: list[str]) -> list[Picture]:
    """Return what shows with each result alone on the picture."""
    path = gimp.profile / "pixels.ppm"
    layers = " ".join(str(gimp.layer(image, name)) for name in results)
    gimp.run(f"(export-each-shown {quote(path)} {image} '({layers}))")
    return Picture.from_ppm(path).split(len(results))


def assert_update_keeps(gimp: Gimp, image: int, what: object, most: float = MOST_CHANGED) -> str:
    before, layers = gimp.canvas(image), names(gimp, image)
    said = update_all(gimp, image)
    share = changed_share(before, gimp.canvas(image))
    assert share <= most, (what, share)
    assert names(gimp, image) == layers and "layer mask" not in said, (what, said)
    return said


def every_effect_follows_every_edit(gimp: Gimp) -> None:
    assert {result.split()[0] for result in RESULTS} | BY_HAND == set(promised("effect"))
    original = opened(gimp, gimp.profile / "yard.exr")
    results = []
    for result in RESULTS:
        layer = add(gimp, original, result)
        gimp.run(f"(gimp-item-set-visible {layer} {'TRUE' if 'view' in result else 'FALSE'})")
        results.append(gimp.run(f"(name-of {layer})").strip('"'))

    seeded = random.Random(13).sample(EDITS, 6)
    for edits in ["crop"], ["reduce"], ["enlarge"], ["flip"], ["turn"], ["widen"], seeded:
        image = reopened(gimp, edit(gimp, copied(gimp, original), *edits))
        before, layers = each_canvas(gimp, image, results), names(gimp, image)
        said = update_all(gimp, image)
        shares = dict(zip(results, map(changed_share, before, each_canvas(gimp, image, results))))
        tap.note(f"{edits}: at most {max(shares.values()):.2%}")
        assert max(shares.values()) < MOST_CHANGED, (edits, shares)
        assert names(gimp, image) == layers and "layer mask" not in said, (edits, said)


def a_mend_and_a_placed_layer_follow_edits(gimp: Gimp) -> None:
    image = opened(gimp, gimp.profile / "yard.exr",
                   "mend brush=same distance=3 size=20 keep-to-edges=no strokes='30,20 60,25'")
    title = gimp.number(f'(add-layer {image} "Title" 70 40)')
    gimp.run(f"(paint {image} {title} 0 0 0 70 40) (gimp-layer-set-offsets {title} 20 15)")
    gimp.call("place", image, title, "distance=7")
    add(gimp, image, "fog")
    for edits in ["crop", "turn"], ["enlarge", "flip"]:
        # The stroke's hard rim comes back sharp; its area is a tenth of the picture.
        assert_update_keeps(gimp, edit(gimp, image, *edits), edits, most=0.03)


def a_stack_follows_edits_between_updates(gimp: Gimp) -> None:
    image = opened(gimp, gimp.profile / "yard.exr", *STACK)
    for edits in ["turn", "turn-back"], ["crop", "turn"], ["widen", "upend"], ["squeeze"]:
        assert_update_keeps(gimp, edit(gimp, image, *edits), edits)


def layers_alone_are_enough_for_a_crop(gimp: Gimp) -> None:
    path = Yard().write(gimp.profile / "gone.exr")
    image = opened(gimp, path, *STACK, "scan")
    path.unlink()
    for edits in ["crop"], ["turn", "widen"]:
        assert_update_keeps(gimp, edit(gimp, image, *edits), edits)
    assert "Reload Passes makes them sharp" in update_all(gimp, edit(gimp, image, "reduce"))


def write_png(path: Path, greys: bytes) -> None:
    """Without the profile that GIMP 3 would add, and then apply to the numbers."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    rows = (b"\0" + bytes(grey for grey in greys[y * WIDTH:(y + 1) * WIDTH] for _ in "RGB")
            for y in range(HEIGHT))
    path.write_bytes(b"\x89PNG\r\n\x1a\n"
                     + chunk(b"IHDR", struct.pack(">II5B", WIDTH, HEIGHT, 8, 2, 0, 0, 0))
                     + chunk(b"IDAT", zlib.compress(b"".join(rows))) + chunk(b"IEND", b""))


def the_files_of_opened_layers_are_found_by_name(gimp: Gimp) -> None:
    """In a linear image, GIMP converts the numbers of a PNG."""
    folder = gimp.profile
    depths = [Yard().pixel(x, y)["V.Depth.Z"] for y in range(HEIGHT) for x in range(WIDTH)]
    write_png(folder / "depth.png", bytes(min(255, round(750 / depth)) for depth in depths))
    write_png(folder / "picture.png", bytes([180] * len(depths)))
    image = gimp.number(f'(open-file {quote(folder / "picture.png")})')
    gimp.run(f"(gimp-image-convert-precision {image} PRECISION-FLOAT-LINEAR)"
             f'(let ((depth (car (gimp-file-load-layer 1 {image} {quote(folder / "depth.png")}))))'
             f"(gimp-image-insert-layer {image} depth 0 1))")
    # In a script, GIMP 3 does not note the file that an image came from.
    gimp.run(f'(if (not gimp-2?) (gimp-image-set-file {image} {quote(folder / "art.xcf")}))'
             f'(gimp-item-set-name (car (layers {image})) "picture.png")')
    add(gimp, image, "outline")
    image = reopened(gimp, edit(gimp, image, "crop", "reduce"))
    assert "blurred" not in assert_update_keeps(gimp, image, "with the file")
    (folder / "depth.png").unlink()
    assert "add its file with Add Pass" in update_all(gimp, image)


def new_effects_see_the_same_scene(gimp: Gimp) -> None:
    path = gimp.profile / "yard.exr"
    for edits in ["crop"], ["turn", "widen"], ["flip", "crop"]:
        first = edit(gimp, opened(gimp, path, "fog height-fog=yes height=0.6"), *edits)
        last = edit(gimp, opened(gimp, path), *edits)
        add(gimp, last, "fog height-fog=yes height=0.6")
        assert changed_share(gimp.canvas(first), gimp.canvas(last)) < MOST_CHANGED, edits


def water_stays_level_in_a_turned_crop(gimp: Gimp) -> None:
    """Its edge on the wall, 14 away, is at one row of the render: one column once it is turned."""
    image = edit(gimp, opened(gimp, gimp.profile / "yard.exr"), "crop", "turn")
    rise = 0.7
    row = HEIGHT / 2 + (EYE_HEIGHT - rise) / 14 * FOCAL
    column = HEIGHT * 3 // 4 - (row - HEIGHT // 7)
    [water] = gimp.pixels(add(gimp, image, f"water shore={column},3 ripples=0 foam=0"))
    for y in 1, 4, 108:
        wet = [x for x in range(water.width // 2)
               if water.at(x, y) != [0] * 3 or water.at(x + water.width // 2, y) != [255] * 3]
        assert abs(max(wet) + 1 - column) <= 1.5, (y, max(wet), column)


def a_new_effect_on_a_scaled_image_has_sharp_passes(gimp: Gimp) -> None:
    scaled = opened(gimp, gimp.profile / "yard.exr")
    gimp.run(f"(gimp-image-scale {scaled} {2 * WIDTH} {2 * HEIGHT})")
    large = opened(gimp, Yard(zoom=2).write(gimp.profile / "large.exr"))
    inks = gimp.pixels(*(add(gimp, image, "outline width=4") for image in (scaled, large)))
    assert changed_share(*inks) < MOST_CHANGED
    assert_update_keeps(gimp, scaled, "finer than the passes", most=0.001)


def a_painted_pass_is_not_read_from_its_file(gimp: Gimp) -> None:
    for edits in ["crop"], ["reduce"]:
        image = opened(gimp, gimp.profile / "yard.exr", "fog start=2 end=3 color=red")
        gimp.run(f'(paint {image} (layer-named {image} "V.Depth") 255 60 30 12 12)')
        update_all(gimp, edit(gimp, image, *edits))
        canvas = gimp.canvas(image)
        x, y = (66 - WIDTH // 6, 36 - HEIGHT // 7) if edits == ["crop"] else (39, 21)
        assert canvas.at(x, y)[1] > 100 and canvas.at(x, y - 12)[1] < 1, edits


def a_cropped_photos_map_is_still_snapped(gimp: Gimp) -> None:
    """The map has a quarter of the size, so only the picture tells where the card ends: at 70."""
    path = gimp.profile / "map.exr"
    write_exr(path, (40, 24), lambda x, y: {"Y": 0.9 if x < 17 else 0.1}, {})
    image = gimp.number("(new-image 160 96)")
    gimp.run(f'(let ((photo (add-layer {image} "Photo" 160 96)))'
             f"(paint {image} photo 200 0 0 160 96) (paint {image} photo 40 0 0 70 96))"
             f'(add-pass {image} {quote(path)} "depth encoding=inverse")'
             f"(gimp-image-crop {image} 101 77 23 6) (gimp-image-flip {image} 0)")
    path.unlink()
    [fog] = gimp.pixels(add(gimp, image, "fog start=10% end=20% color=white"))
    fogged = [x for x in range(101) if fog.at(x, 40)[0] > 188]
    assert fogged == list(range(101 - (70 - 23))), fogged


def one_more_pass_follows_the_others(gimp: Gimp) -> None:
    path = gimp.profile / "yard.exr"
    image = edit(gimp, opened(gimp, path, "fog"), "crop", "flip")
    assert "as the image has been" in told(gimp, f'(add-pass {image} {quote(path)} "depth")')
    assert_update_keeps(gimp, image, "a second depth")


def what_cannot_be_followed_is_told(gimp: Gimp) -> None:
    image = edit(gimp, opened(gimp, gimp.profile / "yard.exr", "fog"), "crop")
    update_all(gimp, image)
    delete = f"(remove-path {image} (car (paths {image})))"
    gimp.run(delete)
    assert "is made again" in assert_update_keeps(gimp, image, "no ruler")
    assert "Depthwright frame" not in assert_update_keeps(gimp, edit(gimp, image, "flip"), "flip")

    gimp.run(delete)
    assert "cannot be followed" in update_all(gimp, edit(gimp, image, "crop"))
    gimp.run(f"(gimp-item-set-lock-position (car (paths {image})) FALSE)"
             f"(gimp-item-set-lock-content (car (paths {image})) FALSE)"
             f"(gimp-item-transform-rotate (car (paths {image})) 0.2 TRUE 0 0)")
    assert "free angle" in update_all(gimp, image)


def work_on_layers_blocks_no_update(gimp: Gimp) -> None:
    image = opened(gimp, gimp.profile / "yard.exr", *STACK, "defocus depth-layer=V.Depth")
    picture, depth, normal = (gimp.layer(image, f"V.{name}")
                              for name in ("Combined", "Depth", "Normal"))
    gimp.run(f"(duplicate {image} {picture})"
             f"(paint {image} (duplicate {image} {depth}) 255 0 0 {WIDTH} {HEIGHT})")
    assert_update_keeps(gimp, image, "duplicates", most=0)
    assert "Both" in gimp.refusal(f'(plug-in-depthwright-fog 1 {image} {picture} "")')

    gimp.run(f'(gimp-item-set-name {picture} "Art") (gimp-item-set-name {depth} "Far")'
             f"(gimp-image-reorder-item {image} {normal} 0 0)")
    image = reopened(gimp, image)
    assert_update_keeps(gimp, image, "names", most=0)

    group = gimp.number(f"(list (new-group {image}))")
    gimp.run(f"(gimp-image-insert-layer {image} {group} 0 0)")
    for name in "Fog", "Defocus":
        gimp.run(f"(gimp-image-reorder-item {image} {gimp.layer(image, name)} {group} 0)")
    assert_update_keeps(gimp, image, "a group", most=0)


def a_renamed_pass_keeps_its_role(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    depth = gimp.layer(image, "Z")
    gimp.run(f'(tag {image} {depth} "role=none")')
    add(gimp, image, "outline")
    for name in "Grey", "Greyer":
        gimp.run(f"(gimp-item-set-name {depth} {quote(name)})")
        assert_update_keeps(gimp, image, name, most=0)


with new_profile() as profile, Gimp(profile) as session:
    Yard().write(profile / "yard.exr")
    tap.run(session, every_effect_follows_every_edit, a_stack_follows_edits_between_updates,
            a_mend_and_a_placed_layer_follow_edits,
            layers_alone_are_enough_for_a_crop, the_files_of_opened_layers_are_found_by_name,
            new_effects_see_the_same_scene,
            water_stays_level_in_a_turned_crop, a_new_effect_on_a_scaled_image_has_sharp_passes,
            a_painted_pass_is_not_read_from_its_file, a_cropped_photos_map_is_still_snapped,
            one_more_pass_follows_the_others, what_cannot_be_followed_is_told,
            work_on_layers_blocks_no_update, a_renamed_pass_keeps_its_role)
