"""Runs in Blender, for cycles.py. Gathers every picture into pictures.npz.

Cycles' renders are kept in the folder, and made again only if they are deleted.
"""
import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy  # type: ignore
import numpy as np
from mathutils import Matrix, Vector  # type: ignore

FOLDER = Path(sys.argv[-1])
Z_UP = Matrix.Rotation(math.pi / 2, 4, "X")
# What docs/rendering.md gives for a sun above 55 degrees, and for what a leaf lets through.
SUN_COLOR = (2.35, 2.15, 1.8)
SUN_RADIUS = 0.009
LEAF_TRANSMITTANCE = (1, 1.05, 0.45, 1)


def make_matt(material: Any) -> None:
    """A Lambertian surface, which also lets light through if it is a leaf."""
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    color = nodes["Principled BSDF"].inputs["Base Color"]
    source = color.links[0].from_socket if color.links else nodes.new("ShaderNodeRGB").outputs[0]
    if not color.links:
        source.default_value = color.default_value
    shader = nodes.new("ShaderNodeBsdfDiffuse")
    link(source, shader.inputs["Color"])
    if material.name.endswith("leaves"):
        passed = nodes.new("ShaderNodeMixRGB")
        passed.blend_type = "MULTIPLY"
        passed.inputs[0].default_value = 1
        passed.inputs[2].default_value = LEAF_TRANSMITTANCE
        link(source, passed.inputs[1])
        through, both = nodes.new("ShaderNodeBsdfTranslucent"), nodes.new("ShaderNodeAddShader")
        link(passed.outputs[0], through.inputs["Color"])
        # A crown's normals are no card's own, and would let no light through most of them.
        for side in (shader, through):
            link(nodes.new("ShaderNodeNewGeometry").outputs["True Normal"], side.inputs["Normal"])
        link(shader.outputs[0], both.inputs[0])
        link(through.outputs[0], both.inputs[1])
        solid, shader = nodes.new("ShaderNodeMath"), nodes.new("ShaderNodeMixShader")
        solid.operation = "GREATER_THAN"
        link(source.node.outputs["Alpha"], solid.inputs[0])
        link(solid.outputs[0], shader.inputs[0])
        link(nodes.new("ShaderNodeBsdfTransparent").outputs[0], shader.inputs[1])
        link(both.outputs[0], shader.inputs[2])
    link(shader.outputs[0], nodes["Material Output"].inputs["Surface"])


def add(data: Any) -> Any:
    thing = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def build() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    for mesh in sorted(FOLDER.glob("*_mesh/*.obj")):
        bpy.ops.wm.obj_import(filepath=str(mesh))
    for material in bpy.data.materials:
        make_matt(material)

    record = json.loads((FOLDER / "camera/camera_0000.json").read_text())
    scene.camera = add(bpy.data.cameras.new("camera"))
    scene.camera.matrix_world = Z_UP @ Matrix(record["view_matrix"]).inverted()
    scene.camera.data.sensor_fit = "VERTICAL"
    scene.camera.data.angle_y = math.radians(record["fov"])
    scene.render.resolution_x, scene.render.resolution_y = record["size"]

    sun = add(bpy.data.lights.new("sun", "SUN"))
    toward = Vector(json.loads((FOLDER / "scene.json").read_text())["sun"]["toward"])
    sun.rotation_euler = (Z_UP @ toward).to_track_quat("Z", "Y").to_euler()
    sun.data.color = [channel / SUN_COLOR[0] for channel in SUN_COLOR]
    sun.data.angle = 2 * SUN_RADIUS

    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    sky = tree.nodes.new("ShaderNodeTexEnvironment")
    sky.image = bpy.data.images.load(str(FOLDER / "sky.hdr"))
    tree.links.new(sky.outputs[0], tree.nodes["Background"].inputs["Color"])

    scene.render.engine = "CYCLES"
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.cycles.use_denoising = False
    scene.cycles.transparent_max_bounces = 64
    scene.cycles.sample_clamp_indirect = 0


def render(name: str, sun: float, sky: float, bounces: int, samples: int) -> Path:
    scene = bpy.context.scene
    path = FOLDER / f"{name}.exr"
    bpy.data.lights["sun"].energy = sun * math.pi * SUN_COLOR[0]
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = sky
    scene.cycles.max_bounces = scene.cycles.diffuse_bounces = bounces
    scene.cycles.samples = samples
    scene.render.filepath = str(path)
    if not path.exists():
        bpy.ops.render.render(write_still=True)
    return path


def pixels_of(path: Path) -> Any:
    image = bpy.data.images.load(str(path))
    return np.array(image.pixels[:]).reshape(image.size[1], image.size[0], 4)[::-1, :, :3]


build()
files = {"cycles": render("cycles", 1, 1, 8, 48), "cycles_sky": render("cycles_sky", 0, 1, 8, 8),
         "cycles_direct": render("cycles_direct", 1, 0, 0, 8)}
files |= {name: FOLDER / f"{name}/{name}_0000.exr"
          for name in ("ours", "ground", "objects", "plants")}
np.savez(FOLDER / "pictures.npz", **{name: pixels_of(path) for name, path in files.items()})
