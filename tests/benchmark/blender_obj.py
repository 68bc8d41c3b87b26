"""Loads an OBJ, and prints the seconds that Blender takes to export it again.

    blender --background --factory-startup --python blender_obj.py -- IN.obj OUT.obj
"""
import statistics
import sys
import time

import bpy  # type: ignore

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath=sys.argv[-2])
times = []
for _ in range(5):
    start = time.perf_counter()
    bpy.ops.wm.obj_export(filepath=sys.argv[-1], export_normals=True, export_uv=True)
    times.append(time.perf_counter() - start)
print("seconds", statistics.median(times))
