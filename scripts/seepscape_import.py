"""Opens a Seepscape run in Blender.

    blender -P seepscape_import.py -- RUN
    blender -b -P seepscape_import.py -o shot_#### -f 120 -- RUN

RUN is a run's folder, or the GLB of a `scene` output. As an add-on, it is File > Import >
Seepscape Run. If the run has no such output, the seepscape on the PATH makes one.
"""
import json
import math
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Optional

import bpy  # type: ignore
import numpy as np

bl_info = {"name": "Seepscape run", "blender": (3, 4, 0), "category": "Import-Export",
           "location": "File > Import", "description": "Open a folder that Seepscape wrote"}

BUILT = Path(__file__).resolve().parent.parent / "build/seepscape"
INSTANCING = "EXT_mesh_gpu_instancing"
LEAF_TRANSMITTANCE = (1, 1.05, 0.45, 1)
WET_DARKENING, WET_ROUGHNESS = (0.38, 0.38, 0.38, 1), 0.4


class RunError(Exception):
    """Its text is for the user."""


class Run:
    """A folder, as its manifest lists it."""

    def __init__(self, path: Path):
        manifests = [folder / "manifest.json" for folder in (path, *path.parents[:3])]
        manifest = next((file for file in manifests[:4 if path.is_file() else 1] if file.is_file()),
                        None)
        self.glb = path if path.suffix.lower() == ".glb" else None
        if manifest is None and self.glb is None:
            raise RunError(f"{path} has no manifest.json; name a folder that `seepscape run` wrote")
        self.folder = manifest.parent if manifest else path.parent
        self.scene = lowered(json.loads(manifest.read_bytes())["scene"]) if manifest else {}
        self.manifest = manifest

    def files_of(self, kind: str, ending: str) -> list[Path]:
        """Those of the first output of a kind that covers the terrain, in order."""
        for name, keys in self.scene.get("outputs", {}).items():
            if keys.get("kind", name).lower() != kind or "object" in keys or not self.manifest:
                continue
            stem = name if kind == "scene" or keys.get("once") else name + "_#"
            pattern = Path(keys.get("path", f"{name}/{stem}{ending}")).as_posix()
            rule = re.compile(r"\d+".join(map(re.escape, re.split("#+", pattern))), re.IGNORECASE)
            listed = json.loads(self.manifest.read_bytes())["files"]
            found = [self.folder / file for file in sorted(listed) if rule.fullmatch(file)]
            if found and found[0].suffix.lower() == ending:
                return found
        return []

    def scene_file(self, scratch: Path) -> Path:
        written = [self.glb] if self.glb else self.files_of("scene", ".glb")
        if written or not self.manifest:
            return written[0]
        program = shutil.which("seepscape") or BUILT
        advice = 'run it again with "scene": {} in its outputs'
        if not Path(program).is_file():
            raise RunError(f"{self.folder} has no GLB, and seepscape is not on the PATH; {advice}")
        scene = json.dumps(json.loads(self.manifest.read_bytes())["scene"])
        ended = subprocess.run([program, "run", "-", "-o", scratch, "--quiet", "--only=whole_run",
                                '--set=outputs.whole_run={"kind": "scene"}'],
                               input=scene, text=True, capture_output=True)
        if ended.returncode != 0:
            raise RunError(f"{self.folder} has no GLB, and none can be made here "
                           f"({ended.stderr.strip()}); {advice}")
        return scratch / "whole_run/whole_run.glb"


def lowered(value: Any) -> Any:
    """A scene's keys may be in any case."""
    if not isinstance(value, dict):
        return value
    return {key.lower(): lowered(member) for key, member in value.items()}


class Glb:
    """Blender's own importer knows nothing of instances, so it is given a copy without them."""

    def __init__(self, path: Path):
        data = path.read_bytes()
        try:
            (length,) = struct.unpack_from("<I", data, 12)
            self.json = json.loads(data[20:20 + length])
            self.facts = self.json["scenes"][0].pop("extras")["seepscape"]
        except (struct.error, ValueError, KeyError) as error:
            raise RunError(f"{path} is not the GLB of a `scene` output") from error
        self.buffer = bytearray(data[28 + length:])
        self.instances: list[dict[str, int]] = []
        for node in self.json["nodes"]:
            if INSTANCING in node.get("extensions", {}):
                node["extras"] = {"instances": len(self.instances)}
                self.instances.append(node.pop("extensions")[INSTANCING]["attributes"])

    def floats(self, index: int) -> Any:
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        values = np.frombuffer(self.buffer, "<f4", view["byteLength"] // 4,
                               view.get("byteOffset", 0))
        return values.reshape(accessor["count"], -1)

    def save(self, path: Path, fps: int) -> None:
        """Its times are moved to just before whole frames, which that importer cannot miss."""
        for animation in self.json.get("animations", []):
            times = self.floats(animation["samplers"][0]["input"])
            times[:, 0] = (np.arange(len(times)) - 0.25).clip(0) / fps
        text = json.dumps(self.json).encode()
        text += b" " * (-len(text) % 4)
        path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.buffer),
                                     len(text), b"JSON")
                         + text + struct.pack("<I4s", len(self.buffer), b"BIN") + self.buffer)


def add_node(tree: Any, kind: str, inputs: dict[Any, Any], **settings: Any) -> Any:
    """Each input is a value, or a socket to link from."""
    node = tree.nodes.new(kind)
    for name, setting in settings.items():
        setattr(node, name, setting)
    for name, source in inputs.items():
        feed(tree, node.inputs[name], source)
    return node


def feed(tree: Any, socket: Any, source: Any) -> None:
    if isinstance(source, bpy.types.NodeSocket):
        tree.links.new(source, socket)
    else:
        socket.default_value = source


def source_of(socket: Any) -> Any:
    return socket.links[0].from_socket if socket.links else socket.default_value


def scattering_nodes(model: Any) -> Any:
    """Geometry nodes that put a model on each point."""
    tree = bpy.data.node_groups.new(model.name, "GeometryNodeTree")
    tree.inputs.new("NodeSocketGeometry", "Geometry")
    tree.outputs.new("NodeSocketGeometry", "Geometry")

    def attribute(name: str) -> Any:
        return add_node(tree, "GeometryNodeInputNamedAttribute", {"Name": name},
                        data_type="FLOAT_VECTOR").outputs[0]

    shape = add_node(tree, "GeometryNodeObjectInfo", {"Object": model, "As Instance": True})
    copies = add_node(tree, "GeometryNodeInstanceOnPoints", {
        "Points": tree.nodes.new("NodeGroupInput").outputs[0],
        "Instance": shape.outputs["Geometry"],
        "Rotation": attribute("turn"), "Scale": attribute("size")})
    add_node(tree, "NodeGroupOutput", {0: copies.outputs[0]})
    return tree


def points_of(glb: Glb, attributes: dict[str, int], name: str) -> Any:
    """Blender has z up, where glTF has y."""
    places = glb.floats(attributes["TRANSLATION"])[:, [0, 2, 1]] * (1, -1, 1)
    x, y, z, w = (glb.floats(attributes["ROTATION"])[:, [0, 2, 1, 3]] * (1, -1, 1, 1)).T
    turns = np.stack([np.arctan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)),
                      np.arcsin((2 * (w * y - z * x)).clip(-1, 1)),
                      np.arctan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))], axis=1)
    points = bpy.data.meshes.new(name)
    points.vertices.add(len(places))
    points.vertices.foreach_set("co", places.ravel())
    for key, values in (("turn", turns), ("size", glb.floats(attributes["SCALE"])[:, [0, 2, 1]])):
        layer = points.attributes.new(key, "FLOAT_VECTOR", "POINT")
        layer.data.foreach_set("vector", values.ravel())
    return points


def scatter_plants(glb: Glb, objects: list[Any]) -> None:
    trees: dict[Any, Any] = {}
    for thing in objects:
        if "instances" not in thing:
            continue
        if thing.data not in trees:
            trees[thing.data] = scattering_nodes(bpy.data.objects.new(thing.data.name, thing.data))
        tree = trees[thing.data]
        thing.data = points_of(glb, glb.instances[thing.pop("instances")], thing.name)
        thing.modifiers.new("plants", "NODES").node_group = tree


def roughen_ground(tree: Any) -> None:
    """A texel of its colours may be metres wide."""
    noise = add_node(tree, "ShaderNodeTexNoise", {
        "Vector": tree.nodes.new("ShaderNodeNewGeometry").outputs["Position"],
        "Scale": 0.6, "Detail": 7, "Roughness": 0.8}).outputs["Fac"]
    tone = add_node(tree, "ShaderNodeMapRange", {0: noise, 1: 0.3, 2: 0.7, 3: 0.6, 4: 1.4})
    color = tree.nodes["Principled BSDF"].inputs["Base Color"]
    feed(tree, color, add_node(tree, "ShaderNodeMixRGB", {
        0: 1, 1: source_of(color), 2: tone.outputs[0]}, blend_type="MULTIPLY").outputs[0])


def wet_ground(tree: Any, maps: list[Path], area: dict[str, list[float]], frames: int) -> None:
    """Past the terrain, the maps repeat."""
    image = bpy.data.images.load(str(maps[0]))
    image.colorspace_settings.name = "Non-Color"
    (left, top), (width, depth) = area["origin"], area["size"]
    place = add_node(tree, "ShaderNodeMapping", {
        "Vector": tree.nodes.new("ShaderNodeNewGeometry").outputs["Position"],
        "Location": (left, -top - depth, 0), "Scale": (width, depth, 1)}, vector_type="TEXTURE")
    wetness = add_node(tree, "ShaderNodeTexImage", {"Vector": place.outputs[0]}, image=image,
                       label="wetness")
    if len(maps) > 1:
        image.source = "SEQUENCE"
        user = wetness.image_user
        user.frame_start, user.frame_offset, user.frame_duration = 0, -1, frames
        user.use_auto_refresh = True
    surface = tree.nodes["Principled BSDF"].inputs
    darker = add_node(tree, "ShaderNodeMixRGB", {
        0: wetness.outputs[0], 1: source_of(surface["Base Color"]), 2: WET_DARKENING},
        blend_type="MULTIPLY")
    feed(tree, surface["Base Color"], darker.outputs[0])
    feed(tree, surface["Roughness"], add_node(tree, "ShaderNodeMapRange", {
        0: wetness.outputs[0], 3: source_of(surface["Roughness"]), 4: WET_ROUGHNESS}).outputs[0])


def haze_nodes(light: list[dict[str, Any]]) -> Any:
    """A shader group that fades a surface into the horizon's colour, for the camera alone."""
    tree = bpy.data.node_groups.new("haze", "ShaderNodeTree")
    tree.inputs.new("NodeSocketShader", "Shader")
    tree.outputs.new("NodeSocketShader", "Shader")

    def sum_of(operation: str, *terms: Any) -> Any:
        return add_node(tree, "ShaderNodeMath", dict(enumerate(terms)), operation=operation)

    distance = tree.nodes.new("ShaderNodeCameraData").outputs["View Distance"]
    seen = sum_of("MULTIPLY", distance, tree.nodes.new("ShaderNodeLightPath").outputs[0])
    depth = sum_of("MULTIPLY", seen.outputs[0], 0.0)
    air = tree.nodes.new("ShaderNodeEmission")
    hazy = add_node(tree, "ShaderNodeMixShader", {
        0: sum_of("EXPONENT", depth.outputs[0]).outputs[0], 1: air.outputs[0],
        2: tree.nodes.new("NodeGroupInput").outputs[0]})
    add_node(tree, "NodeGroupOutput", {0: hazy.outputs[0]})
    animate(depth.inputs[1], "default_value", {key["frame"]: -key["haze"] for key in light})
    animate(air.inputs[0], "default_value", {key["frame"]: (*key["horizon"], 1) for key in light})
    return tree


def is_ground(material: Any) -> bool:
    return bool(material["seepscape"] == "ground")


def finish_material(material: Any, haze: Any) -> None:
    """Leaves let light through, and holes stay holes."""
    tree = material.node_tree
    surface = tree.nodes["Principled BSDF"]
    shader = surface.outputs[0]
    if material["seepscape"] != "water":
        surface.inputs["Specular"].default_value = 0.04 if is_ground(material) else 0.15
    if material["seepscape"] == "leaf":
        color = add_node(tree, "ShaderNodeMixRGB", {
            0: 1, 1: source_of(surface.inputs["Base Color"]), 2: LEAF_TRANSMITTANCE},
            blend_type="MULTIPLY")
        through = add_node(tree, "ShaderNodeBsdfTranslucent", {"Color": color.outputs[0]})
        both = add_node(tree, "ShaderNodeAddShader", {0: shader, 1: through.outputs[0]})
        shader = both.outputs[0]
    group = add_node(tree, "ShaderNodeGroup", {0: shader}, node_tree=haze)
    whole = add_node(tree, "ShaderNodeMixShader", {
        0: source_of(surface.inputs["Alpha"]),
        1: tree.nodes.new("ShaderNodeBsdfTransparent").outputs[0], 2: group.outputs[0]})
    feed(tree, tree.nodes["Material Output"].inputs["Surface"], whole.outputs[0])
    material.cycles.sample_as_light = False  # Or haze would make a lamp of every leaf.


def animate(owner: Any, name: str, values: dict[int, Any]) -> None:
    changes = any(value != values[0] for value in values.values())
    for frame, value in values.items() if changes else [(0, values[0])]:
        setattr(owner, name, value)
        if changes:
            owner.keyframe_insert(name, frame=frame)


def set_light(scene: Any, sun: Any, light: list[dict[str, Any]]) -> None:
    peaks = {key["frame"]: max(*key["sun"], 1e-9) for key in light}
    animate(sun, "energy", {frame: math.pi * peak for frame, peak in peaks.items()})
    animate(sun, "color", {key["frame"]: [part / peaks[key["frame"]] for part in key["sun"]]
                           for key in light})
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    feed(tree, tree.nodes["Background"].inputs["Color"], sky_nodes(tree, light))


def sky_nodes(tree: Any, light: list[dict[str, Any]]) -> Any:
    """The camera and mirrors see clouds of noise. The land is lit by their mean."""
    def color_of(name: str) -> Any:
        color = tree.nodes.new("ShaderNodeRGB").outputs[0]
        animate(color, "default_value", {key["frame"]: (*key[name], 1) for key in light})
        return color

    def mix(share: Any, one: Any, other: Any, blend: str = "MIX") -> Any:
        return add_node(tree, "ShaderNodeMixRGB", {0: share, 1: one, 2: other},
                        blend_type=blend).outputs[0]

    def ramp(value: Any, *ends: float) -> Any:
        return add_node(tree, "ShaderNodeMapRange", dict(enumerate((value, *ends))),
                        interpolation_type="SMOOTHSTEP").outputs[0]

    def sum_of(*terms: Any) -> Any:
        return add_node(tree, "ShaderNodeMath", dict(enumerate(terms)), operation="ADD")

    way = tree.nodes.new("ShaderNodeTexCoord").outputs["Generated"]
    up = add_node(tree, "ShaderNodeSeparateXYZ", {0: way}).outputs["Z"]
    place = add_node(tree, "ShaderNodeVectorMath", {0: way, 1: sum_of(up, 0.22).outputs[0]},
                     operation="DIVIDE")
    noise = add_node(tree, "ShaderNodeTexNoise", {
        "Vector": place.outputs[0], "Scale": 2.2, "Detail": 7, "Roughness": 0.56}).outputs["Fac"]
    density = sum_of(noise, 0.0)
    animate(density.inputs[1], "default_value",
            {key["frame"]: 0.18 * (key["cover"] - 0.5) + 6.4 * (key["cover"] - 0.5) ** 5
             for key in light})
    cloud = mix(1, color_of("cloud"), ramp(noise, 0.5, 0.7, 1.4, 0.75), "MULTIPLY")
    seen = mix(ramp(density.outputs[0], 0.5, 0.56), color_of("clear"), cloud)
    lighting = tree.nodes.new("ShaderNodeLightPath").outputs["Is Diffuse Ray"]
    return mix(ramp(up, -0.12, 0.2), color_of("horizon"), mix(lighting, seen, color_of("sky")))


def set_camera(camera: Any, facts: dict[str, Any]) -> None:
    camera.sensor_fit = "VERTICAL"
    spans = dict(enumerate(span for span, _ in facts["lens"]))
    if camera.type == "ORTHO":
        animate(camera, "ortho_scale", spans)
        return
    animate(camera, "lens", {frame: camera.sensor_height / 2 / math.tan(math.radians(fov) / 2)
                             for frame, fov in spans.items()})
    camera.dof.use_dof = facts["aperture"] > 0
    if camera.dof.use_dof:
        camera.dof.aperture_fstop = camera.lens / 1000 / facts["aperture"]
        animate(camera.dof, "focus_distance",
                dict(enumerate(focus for _, focus in facts["lens"])))


def set_film(scene: Any, facts: dict[str, Any]) -> None:
    scene.render.fps = max(round(facts["fps"]), 1)
    scene.render.fps_base = 1
    scene.frame_start, scene.frame_end = 0, facts["frames"] - 1
    scene.render.resolution_x, scene.render.resolution_y = facts["size"]
    scene.render.resolution_percentage = 100
    scene.render.engine = "CYCLES"
    scene.view_settings.look = "Medium High Contrast"
    scene.cycles.samples = 32
    scene.cycles.use_denoising = False  # Debian's Blender has no denoiser, and would not render.
    scene.cycles.transparent_max_bounces = 64


def open_run(path: Path) -> None:
    """Adds a run to the current scene. Raises RunError."""
    run = Run(path.resolve())
    scene = bpy.context.scene
    objects_before, materials_before = set(bpy.data.objects), set(bpy.data.materials)
    with tempfile.TemporaryDirectory() as scratch:
        glb = Glb(run.scene_file(Path(scratch)))
        set_film(scene, glb.facts)
        glb.save(Path(scratch) / "plain.glb", scene.render.fps)
        vars(np).setdefault("bool", bool)  # Blender 3.4 uses a name that NumPy 1.24 dropped.
        bpy.ops.import_scene.gltf(filepath=str(Path(scratch) / "plain.glb"), loglevel=40)
    scene.render.fps_base = scene.render.fps / glb.facts["fps"]
    objects = [thing for thing in bpy.data.objects if thing not in objects_before]
    scatter_plants(glb, objects)
    maps = run.files_of("wetness", ".png")
    haze = haze_nodes(glb.facts["light"])
    for material in set(bpy.data.materials) - materials_before:
        if is_ground(material):
            roughen_ground(material.node_tree)
        if maps and is_ground(material):
            wet_ground(material.node_tree, maps, glb.facts["maps"], glb.facts["frames"])
        finish_material(material, haze)
    scene.camera = next(thing for thing in objects if thing.type == "CAMERA")
    set_camera(scene.camera.data, glb.facts)
    set_light(scene, next(thing.data for thing in objects if thing.type == "LIGHT"),
              glb.facts["light"])
    scene.frame_set(0)


class ImportRun(bpy.types.Operator):  # type: ignore
    """Open a folder that Seepscape wrote"""
    bl_idname = "import_scene.seepscape"
    bl_label = "Import Seepscape Run"
    bl_options = {"REGISTER", "UNDO"}
    __annotations__ = {"directory": bpy.props.StringProperty(subtype="DIR_PATH")}

    def invoke(self, context: Any, _event: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, _context: Any) -> set[str]:
        try:
            open_run(Path(self.directory))
        except (RunError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


def add_to_menu(menu: Any, _context: Any) -> None:
    menu.layout.operator(ImportRun.bl_idname, text="Seepscape Run")


def register() -> None:
    bpy.utils.register_class(ImportRun)
    bpy.types.TOPBAR_MT_file_import.append(add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(add_to_menu)
    bpy.utils.unregister_class(ImportRun)


def main(folder: Optional[str]) -> None:
    if folder is None:
        sys.exit("name a run's folder, as in: blender -P seepscape_import.py -- out/shower")
    if not bpy.data.filepath:  # The cube, the lamp and the camera of a new file.
        bpy.data.batch_remove(list(bpy.data.objects))
    try:
        open_run(Path(folder))
    except (RunError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(sys.argv[-1] if "--" in sys.argv[:-1] else None)
