"""From a folder of recordings to a trained PyTorch model, and the plan that gives it the same features on a device.

    python train_keywords.py recordings

The folder has one subfolder of clips for each keyword, such as `recordings/yes/ana_0.wav`. A name starts with its
speaker, and no speaker is in both the training and the test split.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import torch

import skewless


def clips(dataset: skewless.Dataset, frames: int) -> tuple[Any, Any]:
    """Each recording as `(features, frames)`, cut or filled up with the mean feature, which is 0, and its label."""
    starts = np.flatnonzero(dataset.indices == 0)
    x = np.zeros((len(starts), dataset.features.shape[1], frames), np.float32)
    for clip, outputs in zip(x, np.split(dataset.features, starts[1:]), strict=True):
        clip[:, : len(outputs)] = outputs[:frames].T
    return x, dataset.label_ids[starts]


def network(features: int, classes: int) -> Any:
    nn = torch.nn
    return nn.Sequential(
        *(nn.Conv1d(features, 48, 5, stride=2), nn.BatchNorm1d(48), nn.ReLU()),
        *(nn.Conv1d(48, 48, 5, stride=2), nn.BatchNorm1d(48), nn.ReLU()),
        *(nn.AdaptiveMaxPool1d(1), nn.Flatten(), nn.Dropout(0.2), nn.Linear(48, classes)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--output", type=Path, default=Path("keywords"), help="the folder for the model and the plan")
    parser.add_argument("--epochs", type=int, default=30)
    parser.add_argument("--label-pattern", help="finds the keyword in a file's name, in place of its folder's name")
    parser.add_argument("--speaker-pattern", default="^([^_]+)", help="finds the speaker in a file's name")
    args = parser.parse_args()
    options: skewless.FileOptions = {
        "resample": True,
        "mix": True,
        "label_pattern": args.label_pattern,
        "group_pattern": args.speaker_pattern,
        "split": {"train": 0.7, "test": 0.3},
    }

    # The normalization becomes part of the pipeline, so the device applies the very same one.
    training: skewless.FileOptions = {**options, "only_split": "train"}
    pipeline = skewless.Pipeline("mfcc").fit(args.recordings, **training)
    dataset = pipeline.read(args.recordings, **options)
    one_second = len(pipeline(np.zeros(int(pipeline.rate), np.int16)))
    (x, y), (test_x, test_y) = (clips(dataset.select(split), one_second) for split in ("train", "test"))

    torch.manual_seed(0)
    model = network(x.shape[1], len(dataset.label_names))
    optimizer = torch.optim.AdamW(model.parameters(), 3e-3)
    loader = skewless.ArrayDataAdapter(x, y, batch_size=32, shuffle=True, seed=0).get_torch_dataloader()
    for _ in range(args.epochs):
        for batch, labels in loader:
            optimizer.zero_grad()
            torch.nn.functional.cross_entropy(model(batch), labels).backward()
            optimizer.step()

    answers = model.eval()(torch.from_numpy(test_x)).argmax(1).numpy()
    print(f"test accuracy {np.mean(answers == test_y):.1%} on {len(test_y)} clips, after training on {len(y)}")
    args.output.mkdir(parents=True, exist_ok=True)
    pipeline.save(args.output / "features.plan")
    facts = {"labels": list(dataset.label_names), "fingerprint": pipeline.fingerprint}
    torch.save({"weights": model.state_dict(), **facts}, args.output / "model.pt")
    print(f"wrote model.pt and features.plan, with the fingerprint {pipeline.fingerprint}, to {args.output}")


if __name__ == "__main__":
    main()
