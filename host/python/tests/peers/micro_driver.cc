// TFLite Micro's front end with any parameters, for test_micro.py.
#include <algorithm>

#include "tensorflow/lite/experimental/microfrontend/lib/frontend_util.h"

// Takes the settings in the order of the test's `MICRO_SPEECH`, and returns how many values it wrote.
extern "C" int run(const float *settings, const int16_t *samples, int count, uint16_t *values) {
    const auto next = [&settings] { return *settings++; };
    const int rate = next();
    FrontendConfig config;
    config.window.size_ms = next();
    config.window.step_size_ms = next();
    config.filterbank.num_channels = next();
    config.filterbank.lower_band_limit = next();
    config.filterbank.upper_band_limit = next();
    config.noise_reduction.smoothing_bits = next();
    config.noise_reduction.even_smoothing = next();
    config.noise_reduction.odd_smoothing = next();
    config.noise_reduction.min_signal_remaining = next();
    config.pcan_gain_control.enable_pcan = next();
    config.pcan_gain_control.strength = next();
    config.pcan_gain_control.offset = next();
    config.pcan_gain_control.gain_bits = next();
    config.log_scale.enable_log = next();
    config.log_scale.scale_shift = next();

    FrontendState state;
    if (!FrontendPopulateState(&config, &state, rate)) return 0;
    uint16_t *end = values;
    for (size_t left = count, read; left > 0; samples += read, left -= read) {
        const FrontendOutput output = FrontendProcessSamples(&state, samples, left, &read);
        end = std::copy_n(output.values, output.size, end);
    }
    FrontendFreeStateContents(&state);
    return end - values;
}
