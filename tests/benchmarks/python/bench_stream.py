"""4K frames through the photo pipeline, host to host."""

from harness import (PHOTO_PIPELINE, Clx, PlainPhotoJob, assert_same_picture, engine, medians,
                     memory_mib, on_gpu, random_frame, table)

N_FRAMES = 64 if on_gpu else 8
N_FOR_MEMORY = 10_000

frames = [random_frame(seed) for seed in range(4)]
plain = PlainPhotoJob(frames[0])
stream = Clx.Stream.new(Clx.Pipeline.new_from_file(engine, PHOTO_PIPELINE))
stream.set_copies_inputs(False)  # The frames never change.


def streamed(sources, count):
    pushed = 0
    for _ in range(count):
        while pushed < count and not stream.is_full():
            stream.push({"photo": sources[pushed % len(sources)]})
            pushed += 1
        yield stream.pull().get_result().get_array("result").to_numpy()


def drain(results):
    for _ in results:
        pass


for result, frame in zip(streamed(frames, len(frames)), frames):
    assert_same_picture(result, plain(frame))

table("A stream of 3840x2160 frames, for each frame", medians({
    "clexec stream": lambda: drain(streamed(frames, N_FRAMES)),
    "plain PyOpenCL loop": lambda: drain(plain(frames[i % 4]) for i in range(N_FRAMES)),
}, 5, warm_up=1), count=N_FRAMES)

# Ten thousand 4K frames would take a processor a quarter of an hour.
small = frames if on_gpu else [frame[:120, :160].copy() for frame in frames]
drain(streamed(small, 200))
before = memory_mib("VmRSS")
drain(streamed(small, N_FOR_MEMORY))
print(f"  resident memory over {N_FOR_MEMORY} frames of {small[0].shape[1]}x{small[0].shape[0]}: "
      f"{before:.0f} MiB before, {memory_mib('VmRSS'):.0f} MiB after")
