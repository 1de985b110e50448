/* Written by `cargo run --example train`. The class with the highest bias + weights . features wins. */
#pragma once
#include <stdint.h>

#define MOTION_MODEL_FINGERPRINT UINT64_C(0xd7ce494c069e574a)
#define MOTION_MODEL_CLASSES 4

static const char *const motion_model_labels[4] = {"idle", "shake", "tap", "wave"};
static const int32_t motion_model_biases[4] = {-32, 421, -909, 520};
static const int8_t motion_model_weights[4][36] = {
    {
        -1, -74, -7, -5, -117, -50, -2, -1, -10, -3, -15, -9, -5, -30, -9, -7, -73, -42,
        -11, -6, 5, -4, -3, -13, 13, -32, -12, -10, -88, -37, -9, -9, -8, -4, -7, -11,
    },
    {
        7, 71, -4, -6, -3, 102, 14, -2, 4, -3, 0, -4, 2, 32, -4, -6, -18, 90,
        -5, 2, -18, 1, -3, 1, 11, 23, -4, -5, -28, 75, -5, -6, -2, -8, -5, -4,
    },
    {
        -5, -2, 17, 18, -7, -1, 8, 4, 6, 11, 11, 13, 6, 7, 17, 17, 0, 0,
        7, 9, 7, 11, 11, 13, -6, 17, 20, 21, 9, 10, 16, 17, 16, 17, 17, 18,
    },
    {
        -1, 5, -6, -6, 127, -51, -20, -1, 0, -4, 4, 0, -3, -10, -4, -5, 92, -49,
        10, -4, 6, -8, -5, -1, -18, -8, -5, -5, 107, -48, -2, -2, -7, -5, -5, -3,
    },
};
