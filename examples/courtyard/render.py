"""Render the courtyard and its passes with Blender 3.4.

    blender -b -P render.py -- OUTDIR

Blender's Python needs numpy and OpenImageIO.
"""

from __future__ import annotations

import argparse
import math
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy as np
import OpenImageIO as oiio
from mathutils import Matrix
from mathutils.bvhtree import BVHTree
from numpy.typing import NDArray

Array = NDArray[Any]
Vec3 = tuple[float, float, float]
Material = Any  # bpy.types.Material

WIDTH, HEIGHT = 960, 540
SENSOR_MM = 36.0
SEED = 7
SKY_DEPTH = 1e10  # What Cycles writes where a ray hits nothing.
CREASE_DEGREES = 30.0
FAR = 500  # The depth that depth16.png maps to white.


# ---------------------------------------------------------------- modelling

def rgba(colour: str) -> tuple[float, ...]:
    """Convert an sRGB hex triplet to linear RGBA."""
    coded = [byte / 255 for byte in bytes.fromhex(colour)]
    return (*(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in coded), 1.0)


def add_node(tree: Any, kind: str, inputs: dict[Any, Any] | None = None, **settings: Any) -> Any:
    """Add a shader node; each input is either a constant or a socket to link."""
    node = tree.nodes.new("ShaderNode" + kind)
    for name, value in settings.items():
        setattr(node, name, value)
    for key, value in (inputs or {}).items():
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, node.inputs[key])
        else:
            node.inputs[key].default_value = value
    return node


def new_material() -> tuple[Material, Any]:
    """Return a material that is never sampled as a light, and its empty node tree."""
    material = bpy.data.materials.new("material")
    material.use_nodes = True
    material.cycles.sample_as_light = False
    material.node_tree.nodes.clear()
    return material, material.node_tree


def tiles(tree: Any, first: str, second: str, scale: float) -> Any:
    """Return the socket of a two-colour paving texture in object space."""
    return add_node(tree, "TexBrick", {
        "Vector": add_node(tree, "TexCoord").outputs["Object"], "Scale": scale,
        "Color1": rgba(first), "Color2": rgba(second),
        "Mortar": (*(0.6 * c for c in rgba(second)[:3]), 1.0),
        "Mortar Size": 0.015, "Brick Width": 1.0, "Row Height": 1.0,
    }).outputs["Color"]


def paint(colour: str, second: str = "", scale: float = 1.0) -> Material:
    """Return a matte material, tiled if it has a second colour."""
    material, tree = new_material()
    albedo = tiles(tree, colour, second, scale) if second else rgba(colour)
    shader = add_node(tree, "BsdfDiffuse", {0: albedo})
    add_node(tree, "OutputMaterial", {0: shader.outputs[0]})
    return material


class Stage:
    """An empty Blender scene, and the shapes to fill it with.

    Units are metres and degrees, Z is up. Boxes and cylinders are placed by the
    centre of their base, everything else by its centre.
    """

    def __init__(self) -> None:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        self.scene = bpy.context.scene

    def camera(self, at: Vec3, pitch: float, focal_mm: float) -> None:
        """Look along +Y."""
        data = bpy.data.cameras.new("camera")
        data.lens, data.sensor_width, data.sensor_fit = focal_mm, SENSOR_MM, "HORIZONTAL"
        data.clip_start, data.clip_end = 0.01, 10 * FAR
        self.scene.camera = self._link(data, at, (90 + pitch, 0, 0))

    def sky(self, horizon: str, zenith: str, fill: float = 1.0) -> None:
        """Add a gradient sky that lights the scene at `fill` times its visible brightness."""
        self.scene.world = world = bpy.data.worlds.new("sky")
        world.use_nodes = True
        world.cycles.sampling_method = "NONE"
        tree = world.node_tree
        tree.nodes.clear()
        ray = add_node(tree, "SeparateXYZ", {0: add_node(tree, "TexCoord").outputs["Generated"]})
        height = add_node(tree, "MapRange", {0: ray.outputs["Z"], 1: 0.0, 2: 0.22}).outputs[0]
        colour = add_node(tree, "MixRGB", {0: height, 1: rgba(horizon), 2: rgba(zenith)})
        seen = add_node(tree, "LightPath").outputs["Is Camera Ray"]
        strength = add_node(tree, "MapRange", {0: seen, 3: fill, 4: 1.0})
        shader = add_node(tree, "Background", {0: colour.outputs[0], 1: strength.outputs[0]})
        add_node(tree, "OutputWorld", {0: shader.outputs[0]})

    def sun(self, elevation: float, azimuth: float, colour: str, strength: float) -> None:
        """Azimuth 0 shines from behind the camera, 90 from its right."""
        data = bpy.data.lights.new("sun", "SUN")
        data.color, data.energy, data.angle = rgba(colour)[:3], strength, math.radians(1.5)
        self._link(data, (0, 0, 50), (90 - elevation, 0, azimuth))

    def plane(self, at: Vec3, half_size: float, material: Material) -> None:
        shape = bmesh.new()
        bmesh.ops.create_grid(shape, x_segments=1, y_segments=1, size=half_size)
        self._place(shape, material, at)

    def box(self, at: Vec3, size: Vec3, material: Material, yaw: float = 0) -> None:
        shape = bmesh.new()
        fit = Matrix.Diagonal((*size, 1)) @ Matrix.Translation((0, 0, 0.5))
        bmesh.ops.create_cube(shape, size=1, matrix=fit)
        self._place(shape, material, at, (0, 0, yaw))

    def cylinder(self, at: Vec3, radius: float, height: float, material: Material,
                 top: float | None = None, turn: Vec3 = (0, 0, 0), sides: int = 48) -> None:
        """Add a cylinder, or a cone if the `top` radius is given."""
        shape = bmesh.new()
        bmesh.ops.create_cone(shape, cap_ends=True, segments=sides, radius1=radius,
                              radius2=radius if top is None else top, depth=height,
                              matrix=Matrix.Translation((0, 0, height / 2)))
        self._place(shape, material, at, turn)

    def sphere(self, at: Vec3, radius: float, material: Material) -> None:
        shape = bmesh.new()
        bmesh.ops.create_icosphere(shape, subdivisions=4, radius=radius)
        self._place(shape, material, at)

    def torus(self, at: Vec3, major: float, minor: float, material: Material,
              turn: Vec3 = (0, 0, 0)) -> None:
        shape = bmesh.new()
        section = Matrix.Translation((major, 0, 0)) @ Matrix.Rotation(math.pi / 2, 4, "X")
        bmesh.ops.create_circle(shape, segments=32, radius=minor, matrix=section)
        bmesh.ops.spin(shape, geom=[*shape.verts, *shape.edges], axis=(0, 0, 1),
                       angle=math.tau, steps=72, use_merge=True)
        bmesh.ops.recalc_face_normals(shape, faces=shape.faces)
        self._place(shape, material, at, turn)

    def suzanne(self, at: Vec3, size: float, material: Material, turn: Vec3 = (0, 0, 0)) -> None:
        shape = bmesh.new()
        bmesh.ops.create_monkey(shape, matrix=Matrix.Scale(size, 4))
        coarse = self._place(shape, material, at, triangulate=False)
        modifier = coarse.modifiers.new("smooth", "SUBSURF")
        modifier.levels = 3
        fine = bmesh.new()
        fine.from_object(coarse, bpy.context.evaluated_depsgraph_get())
        bpy.data.objects.remove(coarse)
        self._place(fine, material, at, turn)

    def stairs(self, at: Vec3, width: float, steps: int, rise: float, run: float, landing: float,
               material: Material, yaw: float = 0) -> None:
        """Add one solid flight climbing along local +Y from the middle of its bottom edge."""
        profile = [(i * run, (i + up) * rise) for i in range(steps) for up in (0, 1)]
        back = (steps - 1) * run + landing
        profile += [(back, steps * rise), (back, 0)]
        shape = bmesh.new()
        left, right = ([shape.verts.new((x, y, z)) for y, z in profile]
                       for x in (-width / 2, width / 2))
        shape.faces.new(left)
        shape.faces.new(right)
        for i in range(len(profile)):
            shape.faces.new((left[i - 1], left[i], right[i], right[i - 1]))
        bmesh.ops.recalc_face_normals(shape, faces=shape.faces)
        self._place(shape, material, at, (0, 0, yaw))

    def _place(self, shape: Any, material: Material, at: Vec3, turn: Vec3 = (0, 0, 0),
               triangulate: bool = True) -> Any:
        if triangulate:
            shape.normal_update()
            bmesh.ops.triangulate(shape, faces=shape.faces)
        for face in shape.faces:
            face.smooth = True
        mesh = bpy.data.meshes.new("mesh")
        shape.to_mesh(mesh)
        shape.free()
        mesh.use_auto_smooth, mesh.auto_smooth_angle = True, math.radians(CREASE_DEGREES)
        mesh.materials.append(material)
        return self._link(mesh, at, turn)

    def _link(self, data: Any, at: Vec3, turn: Vec3) -> Any:
        thing = bpy.data.objects.new(data.name, data)
        thing.location, thing.rotation_euler = at, [math.radians(a) for a in turn]
        self.scene.collection.objects.link(thing)
        return thing


# ---------------------------------------------------------------- the scene

def courtyard(s: Stage) -> None:
    """A sunlit plaza."""
    s.camera((0, 0, 1.7), pitch=-5, focal_mm=28)
    s.sky("f3ead9", "86b8ea", fill=0.8)
    s.sun(elevation=40, azimuth=62, colour="ffe9c8", strength=3.0)
    stone, coral, teal, gold, navy, leaf, rose = (paint(c) for c in (
        "efe6d6", "e2725b", "3fa7a0", "f0b94b", "44597a", "6fa35a", "e3b3a0"))
    s.plane((0, 0, 0), 450, paint("dcc9ab", "cdb593", 0.8))

    for i in range(30):  # A colonnade from 9 m to 150 m.
        y = 9 + i * 141 / 29
        s.box((-4.9, y, 0), (0.9, 0.9, 0.25), stone)
        s.cylinder((-4.9, y, 0.25), 0.31, 3.35, stone, top=0.26)
        s.box((-4.9, y, 3.6), (0.8, 0.8, 0.2), stone)
    s.box((-4.9, 79.5, 3.8), (0.6, 142.4, 0.45), coral)

    # The same cube, ball and pole, from 3 m to 150 m.
    for x, y in ((1.75, 3.6), (1.55, 7.5), (1.5, 14), (1.3, 26), (0.7, 48), (-0.6, 90), (7, 150)):
        s.box((x, y, 0), (0.7, 0.7, 0.7), teal, yaw=45 - math.degrees(math.atan2(x, y)))
        s.sphere((x, y, 0.92), 0.22, gold)
        s.cylinder((x + 0.62, y + 0.75, 0), 0.022, 2.6, navy)
        s.sphere((x + 0.62, y + 0.75, 2.68), 0.1, stone)

    s.stairs((4.5, 8.6, 0), 2.4, 7, 0.17, 0.34, 2.0, stone, yaw=-8)
    s.cylinder((4.9, 11.5, 1.19), 0.5, 0.5, navy)
    s.suzanne((4.9, 11.5, 2.38), 0.9, gold, turn=(-8, 0, -32))
    s.torus((-2.35, 5.0, 0.66), 0.48, 0.18, coral, turn=(90, 0, 78))
    s.suzanne((-1.05, 4.1, 0.2), 0.4, stone, turn=(-34, 0, 26))
    s.sphere((0.02, 4.9, 0.27), 0.27, coral)
    s.box((-1.75, 9.0, 0), (1.2, 1.2, 1.2), gold, yaw=52)
    s.cylinder((-0.85, 17, 0), 0.5, 1.5, coral, top=0)
    s.torus((0.62, 4.15, 0.07), 0.2, 0.07, navy)
    for x, y in ((9.8, 17), (7.2, 27), (8.4, 42), (-10.5, 21), (-12, 33), (10.5, 70)):
        s.cylinder((x, y, 0), 0.12, 2.0, navy)
        s.sphere((x, y, 2.9), 1.15, leaf)
    for x, y, side, height in ((31, 58, 8, 7), (28, 100, 8, 12), (-31, 70, 9, 8), (21, 148, 7, 22)):
        s.box((x, y, 0), (side, side, height), rose, yaw=35)
        s.cylinder((x, y, height), side * 0.8, side * 0.45, coral, top=0, turn=(0, 0, 80), sides=4)


# ---------------------------------------------------------------- geometric edges

@dataclass(frozen=True)
class Geometry:
    """Every triangle of the scene in view space (camera at the origin, looking down -Z)."""

    tree: Any  # BVHTree
    patches: Array  # Smooth-patch id of each triangle.
    inner_lines: list[tuple[Array, Array, int]]  # Contour and crease edges inside one patch.
    focal_px: float

    def ray(self, x: float, y: float) -> tuple[float, float, float]:
        """Direction through pixel coordinates (x, y); whole numbers are pixel centres."""
        return x + 0.5 - WIDTH / 2, HEIGHT / 2 - y - 0.5, -self.focal_px

    def trace(self, x: float, y: float) -> tuple[int, float]:
        """Return the patch id (0 for sky) and planar depth seen at (x, y)."""
        point, _, triangle, _ = self.tree.ray_cast((0, 0, 0), self.ray(x, y))
        return (0, SKY_DEPTH) if point is None else (self.patches[triangle], -point.z)


def focal_pixels(scene: Any) -> float:
    return float(scene.camera.data.lens / SENSOR_MM * WIDTH)


def smooth_patches(shape: Any, first_id: int) -> list[int]:
    """Label faces by flood fill across edges that bend by at most the crease angle."""
    limit = math.radians(CREASE_DEGREES)
    labels = [0] * len(shape.faces)
    for seed in shape.faces:
        if labels[seed.index]:
            continue
        label = labels[seed.index] = first_id + seed.index
        pending = [seed]
        while pending:
            for edge in pending.pop().edges:
                if edge.calc_face_angle(math.pi) > limit:
                    continue
                for face in edge.link_faces:
                    if not labels[face.index]:
                        labels[face.index] = label
                        pending.append(face)
    return labels


def collect_geometry(scene: Any) -> Geometry:
    to_view = scene.camera.matrix_world.inverted()
    points: list[Any] = []
    triangles: list[list[int]] = []
    patches: list[int] = []
    inner_lines = []
    for thing in (o for o in scene.objects if o.type == "MESH"):
        shape = bmesh.new()
        shape.from_mesh(thing.data)
        shape.transform(to_view @ thing.matrix_world)
        shape.normal_update()
        labels = smooth_patches(shape, len(patches) + 1)
        front = [face.normal.dot(face.verts[0].co) < 0 for face in shape.faces]
        for edge in shape.edges:
            one, other = edge.link_faces[0].index, edge.link_faces[-1].index
            crease = edge.calc_face_angle(math.pi) > math.radians(CREASE_DEGREES)
            if labels[one] == labels[other] and (crease or front[one] != front[other]):
                start, end = (np.array(vertex.co) for vertex in edge.verts)
                inner_lines.append((start, end, labels[one]))
        triangles += [[len(points) + v.index for v in face.verts] for face in shape.faces]
        points += [vertex.co.copy() for vertex in shape.verts]
        patches += labels
        shape.free()
    tree = BVHTree.FromPolygons(points, triangles, all_triangles=True)
    return Geometry(tree, np.array(patches), inner_lines, focal_pixels(scene))


def patch_boundaries(geometry: Geometry, ids: Array) -> Array:
    """Of two neighbouring pixels on different patches, mark the one nearer the boundary."""
    lines = np.zeros(ids.shape, bool)
    for dy, dx in ((0, 1), (1, 0)):
        for y, x in np.argwhere(ids[:HEIGHT - dy, :WIDTH - dx] != ids[dy:, dx:]):
            beyond_half = geometry.trace(x + dx / 2, y + dy / 2)[0] == ids[y, x]
            lines[(y + dy, x + dx) if beyond_half else (y, x)] = True
    return lines


def self_occlusions(geometry: Geometry, ids: Array) -> Array:
    """Mark visible contour and crease edges that pass between two pixels of their own patch."""
    lines = np.zeros(ids.shape, bool)
    size = np.array([WIDTH, HEIGHT])
    for start, end, patch in geometry.inner_lines:
        if max(start[2], end[2]) >= 0:
            continue
        a, b = (p[:2] * (1, -1) * geometry.focal_px / -p[2] + size / 2 - 0.5 for p in (start, end))
        for axis in (0, 1):
            low, high = sorted((a[axis], b[axis]))
            for grid in range(max(math.ceil(low), 0), min(math.ceil(high), size[axis])):
                t = (grid - a[axis]) / (b[axis] - a[axis])
                at = a + t * (b - a)
                at[axis] = grid
                (x0, y0), (x1, y1) = np.floor(at).astype(int), np.ceil(at).astype(int)
                if min(x0, y0) < 0 or x1 >= WIDTH or y1 >= HEIGHT:
                    continue
                if not ids[y0, x0] == ids[y1, x1] == patch:
                    continue
                depth = -1 / ((1 - t) / start[2] + t / end[2])
                if geometry.trace(*at)[1] > depth * (1 - 1e-4):  # Nothing in front of it.
                    lines[round(at[1]), round(at[0])] = True
    return lines


# ---------------------------------------------------------------- rendering

def write_image(path: Path, pixels: Array, storage: str) -> None:
    """Write numbers as they are: no colour conversion and no colour tag."""
    pixels = np.ascontiguousarray(np.atleast_3d(pixels), np.float32)
    spec = oiio.ImageSpec(pixels.shape[1], pixels.shape[0], pixels.shape[2], storage)
    if pixels.shape[2] == 1:
        spec.channelnames = ("Y",)
    spec.attribute("oiio:UnassociatedAlpha", 1 if path.suffix == ".png" else 0)
    output = oiio.ImageOutput.create(str(path))
    if not (output and output.open(str(path), spec) and output.write_image(pixels)):
        raise OSError(f"cannot write {path}")
    output.close()


def configure(scene: Any) -> None:
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.render.resolution_percentage = 100
    scene.render.dither_intensity = 0
    scene.render.use_stamp_filename = False
    scene.view_settings.view_transform = "Standard"
    scene.cycles.use_denoising = False
    scene.cycles.max_bounces = scene.cycles.diffuse_bounces = 2
    bpy.context.view_layer.update()


def render(scene: Any, samples: int, at_centres: bool = False) -> dict[str, Array]:
    """Render, and return each pass by name."""
    bpy.context.view_layer.use_pass_z = bpy.context.view_layer.use_pass_normal = True
    cycles = scene.cycles
    cycles.samples, cycles.seed = samples, SEED
    cycles.filter_width = 0.01 if at_centres else 1.5
    cycles.use_adaptive_sampling = False
    settings = scene.render.image_settings
    settings.file_format = "OPEN_EXR_MULTILAYER"
    settings.color_depth, settings.exr_codec = "16", "ZIP"  # Data passes stay 32-bit.
    bpy.ops.render.render()
    with tempfile.TemporaryDirectory() as scratch:
        path = str(Path(scratch) / "render.exr")
        bpy.data.images["Render Result"].save_render(path)
        image = oiio.ImageBuf(path)
        pixels, names = image.get_pixels(oiio.FLOAT), image.spec().channelnames
    found: dict[str, dict[str, Array]] = {}
    for index, full_name in enumerate(names):
        _, name, channel = full_name.split(".")
        found.setdefault(name, {})[channel] = pixels[..., index]
    return {name: np.dstack([channels[c] for c in "RGBXYZ" if c in channels]).squeeze()
            for name, channels in found.items()}


def save_last_render_as_png(scene: Any, path: Path) -> None:
    settings = scene.render.image_settings
    settings.file_format, settings.color_mode, settings.color_depth = "PNG", "RGB", "8"
    settings.compression = 90
    bpy.data.images["Render Result"].save_render(str(path))


def render_surface(scene: Any) -> tuple[Array, Array]:
    """Return planar depth and encoded view-space normals, sampled at pixel centres."""
    passes = render(scene, 1, at_centres=True)
    normal = passes["Normal"] @ np.array(scene.camera.matrix_world.to_3x3())
    normal[passes["Depth"] >= SKY_DEPTH] = (0, 0, 1)
    return passes["Depth"], normal * 0.5 + 0.5


def true_edges(scene: Any) -> Array:
    """Find the lines from the meshes alone, without the depth or normal pass."""
    geometry = collect_geometry(scene)
    ids = np.array([[geometry.trace(x, y)[0] for x in range(WIDTH)] for y in range(HEIGHT)])
    return np.logical_or(patch_boundaries(geometry, ids), self_occlusions(geometry, ids))


def main() -> None:
    parser = argparse.ArgumentParser(prog="blender -b -P render.py --")
    parser.add_argument("outdir", type=Path)
    args = parser.parse_args(sys.argv[sys.argv.index("--") + 1:] if "--" in sys.argv else [])
    out = args.outdir.resolve()
    out.mkdir(parents=True, exist_ok=True)
    stage = Stage()
    courtyard(stage)
    configure(stage.scene)

    render(stage.scene, 96)
    save_last_render_as_png(stage.scene, out / "color.png")
    depth, normal = render_surface(stage.scene)
    write_image(out / "depth.exr", depth, "float")
    write_image(out / "depth16.png", np.minimum(depth / FAR, 1), "uint16")
    write_image(out / "normal.png", normal, "uint16")
    write_image(out / "truth_edges.png", ~true_edges(stage.scene), "uint8")


if __name__ == "__main__":
    main()
