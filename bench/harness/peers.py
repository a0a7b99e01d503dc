"""The other programs, each doing one 1080p frame of the same work."""

import ctypes
from pathlib import Path

import moderngl
import numpy as np
from PIL import Image

from .timing import Command, Cost, per_call, per_frame

WIDTH, HEIGHT = SIZE = (1920, 1080)
FREI0R = Path("/usr/lib/frei0r-1")


def frei0r(name: str, photo: Path) -> Cost:
    """A frei0r plugin at its defaults, called through its C interface."""
    plugin = ctypes.CDLL(str(FREI0R / f"{name}.so"))
    plugin.f0r_init()
    plugin.f0r_construct.restype = ctypes.c_void_p
    plugin.f0r_update.argtypes = [ctypes.c_void_p, ctypes.c_double, *[ctypes.c_void_p] * 2]
    instance = plugin.f0r_construct(WIDTH, HEIGHT)
    source = np.array(Image.open(photo).resize(SIZE).convert("RGBA"))
    target = np.empty_like(source)
    return per_call(
        lambda index: plugin.f0r_update(
            instance, index / 30, source.ctypes.data, target.ctypes.data
        ),
        100,
    )


class Canvas:
    """An OpenGL frame, with the memory that it is read back into."""

    def __init__(self) -> None:
        self.gl = moderngl.create_context(standalone=True, backend="egl")  # type: ignore[arg-type]
        self.frame = self.gl.simple_framebuffer(SIZE)
        self.pixels = bytearray(WIDTH * HEIGHT * 4)
        self.frame.use()

    def read_back(self) -> None:
        self.frame.read_into(self.pixels, components=4)


def gl_renderer() -> str:
    return str(Canvas().gl.info["GL_RENDERER"])


POINT_VERTEX = """#version 330
in vec3 disc;
uniform float time;
flat out float diameter;
void main() {
    diameter = disc.z;
    gl_PointSize = diameter + 1.0;
    gl_Position = vec4(vec2(disc.x, fract(disc.y - time * 0.02 * diameter)) * 2.0 - 1.0, 0.0, 1.0);
}"""
POINT_FRAGMENT = """#version 330
flat in float diameter;
out vec4 color;
void main() {
    float radius = length(gl_PointCoord - 0.5) * (diameter + 1.0);
    color = vec4(clamp(diameter / 2.0 + 0.5 - radius, 0.0, 1.0));
}"""


def gl_points(count: int) -> Cost:
    """Smooth falling discs of 1 to 8 pixels."""
    canvas = Canvas()
    gl = canvas.gl
    gl.enable(moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE)
    gl.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
    discs = np.random.default_rng(1).uniform([0, 0, 1], [1, 1, 8], (count, 3)).astype("f4")
    program = gl.program(vertex_shader=POINT_VERTEX, fragment_shader=POINT_FRAGMENT)
    points = gl.vertex_array(program, [(gl.buffer(discs.tobytes()), "3f", "disc")])

    def draw(index: int) -> None:
        program["time"] = index / 30
        canvas.frame.clear()
        points.render(moderngl.POINTS)
        canvas.read_back()

    return per_call(draw, 20)


def ffmpeg_yuv(photo: Path) -> float:
    """CPU ms of ffmpeg's RGBA to BT.709 4:2:0: a run with the conversion less one without."""

    def cost(conversion: str) -> float:
        graph = f"scale={WIDTH}:{HEIGHT},format=rgba,loop=-1:1{conversion}"

        def command(frames: int) -> Command:
            output = ["-frames:v", str(frames), "-f", "null", "-"]
            return ["ffmpeg", "-filter_threads", "1", "-i", photo, "-vf", graph, *output]

        return per_frame(command, 200).cpu

    return cost(",scale=out_color_matrix=bt709,format=yuv420p") - cost("")
