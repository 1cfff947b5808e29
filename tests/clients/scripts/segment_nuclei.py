"""pyclesperanto finds and measures the nuclei in the volumes of a simulated time series."""

import numpy as np
import pyclesperanto as cle

SHAPE = (48, 192, 192)
SPACING = 24
FRAMES = 6

random = np.random.default_rng(1)
centres = np.zeros(SHAPE, np.float32)
centres[SPACING // 2 :: SPACING, SPACING // 2 :: SPACING, SPACING // 2 :: SPACING] = 1e5
nuclei = cle.gaussian_blur(centres, sigma_x=3, sigma_y=3, sigma_z=3)

for _ in range(FRAMES):
    volume = nuclei + cle.push(random.random(SHAPE, np.float32) * 20)
    smooth = cle.median(volume, radius_x=1, radius_y=1, radius_z=0)
    foreground = cle.top_hat(smooth, radius_x=7, radius_y=7, radius_z=7)
    labels = cle.voronoi_otsu_labeling(foreground, spot_sigma=2, outline_sigma=1)
    areas = cle.labels_statistics(labels, volume)["area"]
    assert len(areas) == np.count_nonzero(centres), len(areas)
    assert max(areas) < 1.2 * min(areas), areas
