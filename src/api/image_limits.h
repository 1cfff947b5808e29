/* The sizes of images that queries report and entry points enforce, the same for every device. */
#pragma once

enum {
    MAX_IMAGE_2D_SIZE = 16384,
    MAX_IMAGE_3D_SIZE = 2048,
    MAX_IMAGE_LAYERS = 2048,
    MAX_IMAGE_BUFFER_PIXELS = 1 << 27,
};
