"""Runs in Blender after the importer, for importer.py: a picture, masks, and the wetness."""
import sys
from typing import Any, Callable

import bpy  # type: ignore

FRAMES, TREES, FOLDER = sys.argv[-3].split(","), sys.argv[-2].split(","), sys.argv[-1]
SCENE = bpy.context.scene


def render(name: str) -> None:
    for frame in FRAMES:
        SCENE.frame_set(int(frame))
        SCENE.render.filepath = f"{FOLDER}/{name}_{frame}.png"
        bpy.ops.render.render(write_still=True)


def paint(color_of: Callable[[Any], Any]) -> None:
    """Every surface glows in a colour, or with a texture, and keeps its holes."""
    for material in bpy.data.materials:
        if "seepscape" not in material:
            continue
        tree, color = material.node_tree, color_of(material)
        glow = tree.nodes.new("ShaderNodeEmission")
        if isinstance(color, tuple):
            glow.inputs[0].default_value = (*color, 1)
        else:
            tree.links.new(color, glow.inputs[0])
        whole = tree.nodes["Material Output"].inputs["Surface"].links[0].from_node
        tree.links.new(glow.outputs[0], whole.inputs[2])


def mask_color(material: Any) -> tuple[bool, bool, bool]:
    of_objects = {slot.material for thing in bpy.data.objects if thing.get("seepscape") == "object"
                  for slot in thing.material_slots}
    of_trees = material.name.rsplit("_", 1)[0] in TREES
    return material not in of_objects and not of_trees, material in of_objects, of_trees


def wetness(material: Any) -> Any:
    """In red, and the ground itself in green."""
    tree = material.node_tree
    maps = [node for node in tree.nodes if node.label == "wetness"]
    if not maps:  # Our masks count stones and logs as ground.
        return 0, material.name.rsplit("_", 1)[0] in ("stone", "cobble", "log"), 0
    both = tree.nodes.new("ShaderNodeCombineXYZ")
    tree.links.new(maps[0].outputs[0], both.inputs[0])
    both.inputs[1].default_value = 1
    return both.outputs[0]


SCENE.cycles.samples = 12
render("cycles")
SCENE.cycles.samples = 48  # With fewer, noise would decide the edges of blades.
SCENE.cycles.use_adaptive_sampling = False
SCENE.world = None
SCENE.view_settings.view_transform = "Raw"
SCENE.view_settings.look = "None"
SCENE.render.dither_intensity = SCENE.cycles.max_bounces = 0
paint(mask_color)
render("masks")
paint(wetness)
render("wet")
