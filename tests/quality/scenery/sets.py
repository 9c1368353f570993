# SPDX-License-Identifier: GPL-3.0-or-later
"""Model realistic sets: bevels, wires, flush panels, lettering, foliage and glass."""

import itertools
import math
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Iterator, Sequence

import bpy
import numpy as np
from mathutils import Matrix, Vector
from PIL import Image, ImageDraw, ImageFont

from images import Array
from scenery.stage import CREASE_DEGREES, Material, Stage, Vec3, add_node, new_material, rgba

Span = tuple[float, float]

WIDTH, HEIGHT = 1280, 720
NEAR = 0.05  # The camera's clip start, in metres.
FLUSH = 0.001  # How far paint and paper stand off their surface, in metres.


@dataclass
class Model:
    """The parts of one Blender object."""

    kind: str  # "solid", "rod", "glass", "foliage", or "loose" where inner lines are optional.
    radius: float  # Of a solid's bevels, or of a rod.
    curved: bool = False
    points: list[Any] = field(default_factory=list)
    faces: list[list[int]] = field(default_factory=list)
    paints: list[Material] = field(default_factory=list)  # One per face.


def picture(image: Any) -> Any:
    """Copy a PIL image into Blender."""
    copy = bpy.data.images.new("texture", *image.size, alpha=True)
    copy.pixels.foreach_set(np.asarray(image.convert("RGBA"), np.float32)[::-1].ravel() / 255)
    copy.pack()
    return copy


def lettering(text: str, paper: str, ink: str, aspect: float) -> Any:
    image = Image.new("RGB", (round(200 * aspect), 200), "#" + paper)
    font = ImageFont.truetype("DejaVuSerif-Bold.ttf", 100)
    draw = ImageDraw.Draw(image)
    _, _, width, height = draw.multiline_textbbox((0, 0), text, font)
    font = font.font_variant(size=int(min(80 * image.width / width, 11000 / height)))
    draw.multiline_text((image.width / 2, 100), text, "#" + ink, font, "mm", align="center")
    return picture(image)


def sprig(greens: Sequence[str]) -> Any:
    """Five leaves on a clear card."""
    image = Image.new("RGBA", (128, 128), "#" + greens[0] + "00")
    for index, degrees in enumerate((-90, -20, -160, 45, 135)):
        turn = np.exp(1j * math.radians(degrees))
        t = np.linspace(0, math.tau, 40)
        rim = (32 + 30 * np.cos(t) + 15j * np.sin(t) * np.abs(np.sin(t)) ** 0.4) * turn + 64 + 64j
        ImageDraw.Draw(image).polygon([(p.real, p.imag) for p in rim],
                                      "#" + greens[index % len(greens)])
    return picture(image)


class Set(Stage):
    """A stage whose parts are gathered into named objects, and that remembers its bevels and rods.

    The ambient light is painted on, so a few samples give a clean picture.
    """

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.random.seed(seed)
        self.between = self.random.uniform
        self.frame = Matrix.Identity(4)
        self.ambient = 0.56
        self.models: dict[str, Model] = {}
        self.bevelled: list[tuple[Any, Array, float]] = []  # Centre to world, half size, radius.
        self.rods: list[tuple[Array, float]] = []  # Centre line, radius.
        self.prominent: list[str] = []

    def look(self, at: Vec3, yaw: float, pitch: float, focal_mm: float, far: float) -> None:
        self.camera(at, pitch, focal_mm, far)
        self.scene.camera.rotation_euler.z = math.radians(-yaw)
        self.scene.camera.data.clip_start = NEAR

    @contextmanager
    def placed(self, at: Vec3, yaw: float = 0) -> Iterator[None]:
        outer = self.frame
        self.frame = outer @ Matrix.Translation(at) @ Matrix.Rotation(math.radians(yaw), 4, "Z")
        yield
        self.frame = outer

    def matte(self, name: str, colour: str, *, joints: str = "", tile: Span = (0.5, 0.25),
              upright: bool = True, bump: float = 0, image: Any = None,
              cut_out: bool = False) -> Material:
        """Return a diffuse material. `bump` sinks the `joints`, or without them makes stucco."""
        material, tree = new_material()
        material.name = name
        geometry = add_node(tree, "NewGeometry").outputs
        albedo, where, height = rgba(colour), geometry["Position"], None
        if joints:
            if upright:
                x, y, z = add_node(tree, "SeparateXYZ", {0: where}).outputs
                along = add_node(tree, "Math", {0: x, 1: y}).outputs[0]
                where = add_node(tree, "CombineXYZ", {0: along, 1: z}).outputs[0]
            albedo, height = add_node(tree, "TexBrick", {
                "Vector": where, "Scale": 1.0, "Color1": albedo, "Mortar": rgba(joints),
                "Color2": (*(0.8 * c for c in albedo[:3]), 1), "Mortar Size": 0.006,
                "Mortar Smooth": 0.5, "Brick Width": tile[0], "Row Height": tile[1]}).outputs
        elif bump:
            height = add_node(tree, "TexNoise", {"Vector": where, "Scale": 22, "Detail": 0})
            height = height.outputs["Fac"]
        if image:
            albedo, alpha = add_node(tree, "TexImage", image=image, extension="EXTEND").outputs
        diffuse = {"Color": albedo}
        if bump:
            diffuse["Normal"] = add_node(tree, "Bump", {
                "Height": height, "Distance": bump, "Strength": 0.7}, invert=True).outputs[0]
        facing = add_node(tree, "VectorMath", {0: geometry["Normal"], 1: (0.3, -0.45, 0.84)},
                          operation="DOT_PRODUCT").outputs["Value"]
        fill = add_node(tree, "MapRange", {0: facing, 1: -1, 3: 0.3 * self.ambient,
                                           4: 1.3 * self.ambient}).outputs[0]
        seen = add_node(tree, "LightPath").outputs["Is Camera Ray"]
        fill = add_node(tree, "Math", {0: fill, 1: seen}, operation="MULTIPLY").outputs[0]
        shader = add_node(tree, "AddShader", {
            0: add_node(tree, "BsdfDiffuse", diffuse).outputs[0],
            1: add_node(tree, "Emission", {0: albedo, 1: fill}).outputs[0]})
        if cut_out:
            clear = add_node(tree, "BsdfTransparent").outputs[0]
            shader = add_node(tree, "MixShader", {0: alpha, 1: clear, 2: shader.outputs[0]})
        add_node(tree, "OutputMaterial", {0: shader.outputs[0]})
        return material

    def glass(self) -> Material:
        """Return the usual cheap window: a Principled surface with an alpha of 0.15."""
        material, tree = new_material()
        material.name = "Glass"
        shader = add_node(tree, "BsdfPrincipled", {
            "Base Color": (0.9, 0.95, 1, 1), "Roughness": 0, "Alpha": 0.15})
        add_node(tree, "OutputMaterial", {0: shader.outputs[0]})
        return material

    def add(self, name: str, points: Sequence[Any], faces: Sequence[Sequence[int]],
            paints: Sequence[Material], kind: str = "solid", radius: float = 0) -> None:
        model = self.models.setdefault(name, Model(kind, radius))
        if (model.kind, model.radius) != (kind, radius):
            raise ValueError(f"the parts of {name} differ in kind or radius")
        model.faces += [[len(model.points) + i for i in face] for face in faces]
        model.points += [self.frame @ Vector(point) for point in points]
        model.paints += itertools.islice(itertools.cycle(paints), len(faces))

    def block(self, name: str, x: Span, y: Span, z: Span, paint: Material,
              bevel: float = 0) -> None:
        spans = np.sort([x, y, z])
        faces = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
        self.add(name, list(itertools.product(*spans)), faces, [paint], radius=bevel)
        if bevel:
            half = np.ptp(spans, axis=1) / 2
            if bevel >= half.min():
                raise ValueError(f"{name} is too thin for its bevel")
            self.bevelled.append((self.frame @ Matrix.Translation(spans.mean(axis=1)), half, bevel))

    def sheet(self, name: str, x: Span, y: float, z: Span, paint: Material,
              kind: str = "solid") -> None:
        """Add an upright rectangle, flush on a surface at `y` that faces -Y."""
        corners = [(x[i], y - FLUSH, z[j]) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
        self.add(name, corners, [range(4)], [paint], kind)

    def mat(self, name: str, x: Span, y: Span, z: float, paint: Material) -> None:
        """Add a level rectangle, flush on a surface at `z`."""
        corners = [(x[i], y[j], z + FLUSH) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
        self.add(name, corners, [range(4)], [paint])

    def sign(self, text: str, x: Span, y: float, z: Span, paper: str, ink: str) -> None:
        name = "Sign " + " ".join(text.split()).title()
        image = lettering(text, paper, ink, (x[1] - x[0]) / (z[1] - z[0]))
        self.sheet(name, x, y, z, self.matte(name, paper, image=image), "loose")

    def frame_around(self, name: str, x: Span, y: Span, z: Span, border: Sequence[float],
                     paint: Material) -> None:
        """Add one seamless slab around a hole; `border` is left, right, bottom and top."""
        outer = (x[0] - border[0], x[1] + border[1]), (z[0] - border[2], z[1] + border[3])
        loops = ((outer, y[0]), ((x, z), y[0]), ((x, z), y[1]), (outer, y[1]))
        points = [(across[i], deep, up[j]) for (across, up), deep in loops
                  for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
        faces = [(4 * k + i, 4 * k + (i + 1) % 4, (4 * k + 4) % 16 + (i + 1) % 4,
                  (4 * k + 4) % 16 + i) for k in range(4) for i in range(4)]
        self.add(name, points, faces, [paint])

    def skin(self, name: str, rows: Any, paints: Sequence[Material], kind: str = "solid",
             radius: float = 0, closed: bool = True) -> None:
        """Join rows of points with faces; `paints` repeats row by row."""
        count, size = len(rows), len(rows[0])
        cells = list(itertools.product(range(count - 1), range(size if closed else size - 1)))
        faces = [(j * size + i, j * size + (i + 1) % size, (j + 1) * size + (i + 1) % size,
                  (j + 1) * size + i) for j, i in cells]
        self.add(name, [p for row in rows for p in row], faces,
                 [paints[j % len(paints)] for j, _ in cells], kind, radius)
        self.models[name].curved = True

    def lathe(self, name: str, at: Vec3, profile: Sequence[Span], paints: Sequence[Material],
              kind: str = "solid", squash: float = 1) -> None:
        """Spin a rising profile of (radius, height) about Z."""
        turns = np.linspace(0, math.tau, 32, endpoint=False)
        self.skin(name, [[np.add(at, (r * math.cos(a), squash * r * math.sin(a), z))
                          for a in turns] for r, z in profile], paints, kind)

    def egg(self, name: str, at: Vec3, radius: float, tall: float, paint: Material) -> None:
        profile = [(radius * math.sin(a), -tall * math.cos(a)) for a in np.linspace(0.02, 3.12, 15)]
        self.lathe(name, at, profile, [paint], "loose")

    def tube(self, name: str, path: Any, radius: float, paint: Material,
             kind: str = "rod") -> None:
        """Add a round bar along a path, in short pieces."""
        centres = [np.array(path[0], float)]
        for start, end in zip(path, path[1:]):
            run = math.dist(start[:2], end[:2])
            centres += list(np.linspace(start, end, 2 + int(run / 0.7))[1:])
        turns = np.linspace(0, math.tau, 16, endpoint=False)
        rows, side = [], Vector(centres[1] - centres[0]).orthogonal()
        for centre, heading in zip(centres, np.gradient(centres, axis=0)):
            ahead = Vector(heading).normalized()
            side = (side - side.project(ahead)).normalized()
            rows.append([Vector(centre) + radius * (math.cos(a) * side
                                                    + math.sin(a) * ahead.cross(side))
                         for a in turns])
        self.skin(f"{name} {2000 * radius:.1f} mm" if kind == "rod" else name, rows, [paint], kind,
                  radius if kind == "rod" else 0)
        if kind == "rod":
            self.rods.append((np.array([self.frame @ Vector(c) for c in centres]), radius))

    def wire(self, start: Vec3, end: Vec3, sag: float, radius: float, paint: Material) -> Array:
        t = np.linspace(0, 1, 21)
        path = np.linspace(start, end, 21) - np.outer(4 * sag * t * (1 - t), (0, 0, 1))
        self.tube("Wire", path, radius, paint)
        return np.asarray(path)

    def foliage(self, name: str, at: Vec3, size: Vec3, count: int, card: float,
                paint: Material) -> None:
        def direction() -> Any:
            return Vector([self.random.gauss(0, 1) for _ in range(3)]).normalized()

        for _ in range(count):
            outward = direction()
            centre = Vector(at) + outward * Vector(size) * self.between(0.6, 1)
            normal = (outward + 0.8 * direction()).normalized()
            u = normal.cross(direction()).normalized() * card
            v = normal.cross(u)
            self.add(name, [centre - u - v, centre + u - v, centre + u + v, centre - u + v],
                     [range(4)], [paint], "foliage")

    def build(self) -> None:
        """Turn the models into objects, with Bevel modifiers as a modeller would leave them."""
        for name, model in self.models.items():
            mesh = bpy.data.meshes.new(name)
            mesh.from_pydata(model.points, [], model.faces)
            paints = list(dict.fromkeys(model.paints))
            for paint in paints:
                mesh.materials.append(paint)
            mesh.polygons.foreach_set("material_index", [paints.index(p) for p in model.paints])
            smooth = model.curved or model.radius > 0
            mesh.polygons.foreach_set("use_smooth", [smooth] * len(model.faces))
            corners = np.resize((0.0, 0, 1, 0, 1, 1, 0, 1), 2 * len(mesh.loops))
            mesh.uv_layers.new().data.foreach_set("uv", corners)
            mesh.use_auto_smooth = True
            mesh.auto_smooth_angle = math.radians(180 if model.kind == "loose" else CREASE_DEGREES)
            thing = self._link(mesh, (0, 0, 0), (0, 0, 0))
            if model.kind == "solid" and model.radius:
                bevel = thing.modifiers.new("Bevel", "BEVEL")
                bevel.width, bevel.harden_normals = model.radius, True
                bevel.segments = 6 if model.radius > 0.03 else 4
        bpy.context.view_layer.update()
