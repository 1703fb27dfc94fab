"""The photo pipeline, from a NumPy array to a NumPy array."""

from harness import (PHOTO_PIPELINE, Clx, PlainPhotoJob, assert_same_picture, engine, medians,
                     on_gpu, random_frame, table)

frame = random_frame()
plain = PlainPhotoJob(frame)
pipeline = Clx.Pipeline.new_from_file(engine, PHOTO_PIPELINE)


def enhance():
    return pipeline.execute({"photo": frame}).get_array("result").to_numpy()


assert_same_picture(enhance(), plain(frame))
table("The photo pipeline at 3840x2160, host to host",
      medians({"clexec pipeline": enhance, "plain PyOpenCL": lambda: plain(frame)},
              41 if on_gpu else 11, warm_up=4))
