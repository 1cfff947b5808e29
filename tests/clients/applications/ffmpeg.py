"""ffmpeg's OpenCL filters, which work on images."""

from workplace import Failure, Run, Workplace

FRAMES = 10
EDGES = "0 -1 0 -1 5 -1 0 -1 0"

# A filter and its twin in software round differently, and differ at the borders.
LEAST_PSNR, INSIDE = 40, "crop=iw-16:ih-16"
TWINS = [
    ("avgblur_opencl=3", "avgblur=3"),
    ("boxblur_opencl=2:1", "boxblur=2:1"),
    (f"convolution_opencl={EDGES}:{EDGES}:{EDGES}", f"convolution={EDGES}:{EDGES}:{EDGES}"),
    ("dilation_opencl", "dilation"),
    ("erosion_opencl", "erosion"),
    ("nlmeans_opencl=s=8:p=5:r=7", "nlmeans=s=8:p=5:r=7"),
    ("pad_opencl=700:400:20:10:gray", "pad=700:400:20:10:gray"),
    ("prewitt_opencl", "prewitt"),
    ("roberts_opencl", "roberts"),
    ("sobel_opencl", "sobel"),
    ("transpose_opencl", "transpose"),
    ("unsharp_opencl", "unsharp"),
    ("split[a][b];[a][b]overlay_opencl=64:32", "split[a][b];[a][b]overlay=64:32"),
]
JOB = "nlmeans{0}=s=8:p=5:r=7,unsharp{0},avgblur{0}=2,transpose{0}"


def on_device(filters: str) -> str:
    return f"hwupload,{filters},hwdownload,format=yuv420p"


def ffmpeg(place: Workplace, *arguments: str) -> Run:
    return place.run("ffmpeg", "-hide_banner", "-y", *arguments)


def compare(place: Workplace, graph: str, *inputs: str) -> Run:
    """Runs a graph that ends in two streams, which must be alike."""
    files = [word for name in inputs for word in ("-i", f"{place.folder}/{name}")]
    graph += "psnr=shortest=0:repeatlast=0"
    device = "-init_hw_device", "opencl"
    run = ffmpeg(place, *device, *files, "-filter_complex", graph, "-f", "null", "-")
    psnr = float(run.find(r"PSNR .* min:(\S+)"))
    if psnr < LEAST_PSNR:
        raise Failure(f"{graph} has a PSNR of {psnr} dB")
    return run


def install(place: Workplace) -> None:
    def film(name: str, size: str, frames: int, filters: str = "null") -> None:
        source = f"testsrc2=size={size},noise=alls=12:allf=t,format=yuv420p,{filters}"
        ffmpeg(place, "-f", "lavfi", "-i", source, "-frames", str(frames), f"{place.folder}/{name}")

    film("short.y4m", "640x360", 3)
    film("long.y4m", "1280x720", FRAMES)
    film("expected.y4m", "1280x720", 2, JOB.format(""))


def check(place: Workplace) -> str:
    for filters, twin in TWINS:
        ours, theirs = f"{on_device(filters)},{INSIDE}", f"{twin},{INSIDE}"
        compare(place, f"split[x][y];[x]{ours}[u];[y]{theirs}[v];[u][v]", "short.y4m")
    return f"{len(TWINS)} filters agree with their twins in software"


def job(place: Workplace) -> Run:
    graph = f"[0]{on_device(JOB.format('_opencl'))}[ours];[ours][1]"
    return compare(place, graph, "long.y4m", "expected.y4m")
