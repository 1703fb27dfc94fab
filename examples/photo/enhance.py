#!/usr/bin/python3
"""enhance.py PIPELINE.json PICTURE OUTPUT.png"""

import asyncio
import sys

import gi
import numpy as np

gi.require_versions({"Clx": "1.0", "GdkPixbuf": "2.0"})
from gi.repository import Clx, GdkPixbuf  # noqa: E402


async def main(pipeline_path: str, picture_path: str, output_path: str) -> None:
    rgba = GdkPixbuf.Pixbuf.new_from_file(picture_path).add_alpha(False, 0, 0, 0)
    width, height = rgba.get_width(), rgba.get_height()
    photo = np.frombuffer(rgba.get_pixels(), np.uint8).reshape(height, width, 4)

    async with await Clx.Context.new_async() as context:
        engine = Clx.ExecutionEngine.new(context)
        pipeline = await Clx.Pipeline.new_from_file_async(engine, pipeline_path)
        result = await pipeline.execute_async({"photo": photo})
        pixels = await result.get_output("result").read_async()

    enhanced = GdkPixbuf.Pixbuf.new_from_bytes(
        pixels.get_bytes(), GdkPixbuf.Colorspace.RGB, True, 8, width, height, 4 * width)
    enhanced.savev(output_path, "png", [], [])


asyncio.run(main(*sys.argv[1:]))
