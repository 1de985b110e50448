"""Each audio preset against the library whose name it bears."""

import cmsisdsp
import cmsisdsp.mfcc
import librosa
import numpy as np
import pytest
import tensorflow as tf
import torch
import torchaudio
from cmsisdsp.datatype import F32
from scipy import signal

import skewless

TOLERANCE = 2e-3


def with_librosa(x):
    mel = librosa.feature.melspectrogram(y=x, sr=16000, n_fft=512, win_length=400, hop_length=160, n_mels=40)
    return librosa.feature.mfcc(S=librosa.power_to_db(mel, top_db=None), n_mfcc=13).T


def with_torchaudio(x):
    mel = {"n_fft": 400, "hop_length": 160, "n_mels": 40}
    return torchaudio.transforms.MFCC(n_mfcc=13, log_mels=True, melkwargs=mel)(torch.from_numpy(x)).numpy().T


def with_kaldi(x):
    return torchaudio.compliance.kaldi.mfcc(torch.from_numpy(x).double()[None] * 32768, num_mel_bins=40).numpy()


def with_tensorflow(x):
    bank = tf.signal.linear_to_mel_weight_matrix(40, 257, 16000, 20.0, 4000.0)
    mel = tf.abs(tf.signal.stft(x, 480, 320, 512)) @ bank
    return tf.signal.mfccs_from_log_mel_spectrograms(tf.math.log(mel + 1e-6))[:, :10].numpy()


def with_cmsis(x):
    lengths, starts, weights = cmsisdsp.mfcc.melFilterMatrix(F32, 20, 8000, 40, 16000, 512)
    dct, window = cmsisdsp.mfcc.dctMatrix(F32, 13, 40), signal.windows.hamming(512, sym=False)
    state = cmsisdsp.arm_mfcc_instance_f32()
    assert cmsisdsp.arm_mfcc_init_f32(state, 512, 40, 13, dct, starts, lengths, weights, window) == 0
    frames = np.lib.stride_tricks.sliding_window_view(x, 512)[::256]
    return np.array([cmsisdsp.arm_mfcc_f32(state, frame.copy(), np.zeros(514, np.float32)) for frame in frames])


PEERS = {
    "librosa": with_librosa,
    "torchaudio": with_torchaudio,
    "kaldi": with_kaldi,
    "tensorflow": with_tensorflow,
    "cmsis": with_cmsis,
}


def sweep(length, peak):
    """A rising tone over broadband noise 30 dB below it."""
    tone = signal.chirp(np.arange(length) / 16000, 100, 1, 6000)
    return np.round(peak * (tone + 0.03 * np.random.default_rng(length).standard_normal(length))).astype(np.int16)


@pytest.mark.parametrize("preset", PEERS)
@pytest.mark.parametrize(("length", "peak"), [(16000, 25000), (16000, 300), (4321, 9000), (640, 9000)])
def test_a_preset_equals_its_library(preset, length, peak):
    samples = sweep(length, peak)
    ours, theirs = skewless.Pipeline(preset)(samples), PEERS[preset](samples.astype(np.float32) / 32768)
    assert ours.shape == theirs.shape
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=TOLERANCE)


def with_stages(preset, before, stages, tmp_path):
    """The preset with `stages` in front of the text `before`."""
    path = tmp_path / "changed.toml"
    head, found, tail = skewless.Pipeline(preset).toml.rpartition(before)
    path.write_text(head + stages + found + tail)
    return skewless.Pipeline(path)


def test_deltas_equal_torchaudio(tmp_path):
    samples = sweep(8000, 9000)
    parts = [torch.from_numpy(with_torchaudio(samples.astype(np.float32) / 32768).T)]
    for _ in range(2):
        parts.append(torchaudio.functional.compute_deltas(parts[-1]))
    ours = with_stages("torchaudio", "]", '{ op = "deltas", order = 2 }', tmp_path)(samples)
    np.testing.assert_allclose(ours, torch.cat(parts).numpy().T, rtol=0, atol=TOLERANCE)


def test_top_db_after_a_stack_equals_librosa(tmp_path):
    samples = np.concatenate([sweep(8000, 25000), np.zeros(8000, np.int16)])
    clip = '{ op = "stack", frames = 101 }, { op = "top_db" },'
    ours = with_stages("librosa", '{ op = "dct"', clip, tmp_path)(samples)
    sizes = {"n_fft": 512, "win_length": 400, "hop_length": 160, "n_mels": 40, "n_mfcc": 13}
    theirs = librosa.feature.mfcc(y=samples.astype(np.float32) / 32768, sr=16000, **sizes)
    np.testing.assert_allclose(ours, theirs.T[None], rtol=0, atol=TOLERANCE)
