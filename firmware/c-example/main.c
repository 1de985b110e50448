/* Classifies sound with an exported pipeline and the example model.
 *
 * QEMU's standard input stands in for the microphone: 16-bit samples with no header. Each class goes to standard
 * error, and the features behind it to standard output. */
#include "audio.h"
#include "board.h"
#include "model.h"

_Static_assert(AUDIO_MODEL_FINGERPRINT == AUDIO_FINGERPRINT, "the model was trained on another pipeline");

static audio_arena_t arena;

static void check(audio_status_t status) {
    if (status == AUDIO_OK) return;
    board_log(audio_status_message(status));
    board_exit(1);
}

static void classify(const audio_feature_t *features) {
    int best = 0;
    int32_t scores[AUDIO_MODEL_CLASSES];
    for (int label = 0; label < AUDIO_MODEL_CLASSES; label++) {
        scores[label] = audio_model_biases[label];
        for (int i = 0; i < AUDIO_OUTPUT_LEN; i++) scores[label] += audio_model_weights[label][i] * features[i];
        if (scores[label] > scores[best]) best = label;
    }
    board_log(audio_model_labels[best]);
    board_log("\n");
    board_write(features, AUDIO_OUTPUT_LEN * sizeof *features);
}

int main(void) {
    audio_pipeline_t *pipeline;
    check(audio_self_test());
    check(audio_init(&arena, sizeof arena, &pipeline));

    audio_status_t status;
    const audio_feature_t *features;
    audio_sample_t block[256];
    size_t count;
    while ((count = board_read(block, sizeof block) / sizeof *block) > 0) {
        const audio_sample_t *samples = block;
        while ((status = audio_push(pipeline, &samples, &count, &features)) == AUDIO_OUTPUT) classify(features);
        check(status);
    }

    /* A recording has an end. Firmware that listens for ever never calls this. */
    while ((status = audio_finish(pipeline, &features)) == AUDIO_OUTPUT) classify(features);
    check(status);
    return 0;
}
