"""Train the letter model: python -m tools.letters.train

It needs torch, and the Debian font packages that fonts.py names. The same seed, fonts and versions give the
same model, whether or not the run was stopped and went on from its checkpoint.
"""

import argparse
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from tools.letters import fonts
from tools.letters.samples import Sampler
from wordsolver.reading.vision.alphabets import MARKS, SHAPES
from wordsolver.reading.vision.letters import SIDE, STRIDES, WEIGHTS, standardised

CHANNELS = (24, 32, 64, 64, 96)
HIDDEN = 176
BATCH = 128
STEPS = 8_000
WARM_UP = 160  # steps
RATE = 3e-3
STEPS_PER_CHECKPOINT = 500


def network() -> nn.Sequential:
    layers: list[nn.Module] = []
    for before, after, stride in zip((1, *CHANNELS), CHANNELS, STRIDES, strict=False):
        size = 5 if before == 1 else 3
        layers += [nn.Conv2d(before, after, size, stride, size // 2, bias=False), nn.BatchNorm2d(after)]
        layers.append(nn.ReLU(inplace=True))
    side = SIDE // int(np.prod(STRIDES))
    layers += [nn.Conv2d(CHANNELS[-1], HIDDEN, side, bias=False), nn.BatchNorm2d(HIDDEN), nn.ReLU()]
    layers += [nn.Flatten(), nn.Linear(HIDDEN, len(SHAPES) + len(MARKS))]
    return nn.Sequential(*layers).to(memory_format=torch.channels_last)


def tensors(sampler: Sampler, seed: str, size: int) -> list[torch.Tensor]:
    patches, shapes, marks = sampler.batch(seed, size)
    return [torch.from_numpy(each) for each in (standardised(patches)[:, None], shapes, marks)]


def loss_of(scores: torch.Tensor, shapes: torch.Tensor, marks: torch.Tensor) -> torch.Tensor:
    return cross_entropy(scores[:, : len(SHAPES)], shapes) + cross_entropy(scores[:, len(SHAPES) :], marks)


@torch.no_grad()
def export(net: nn.Sequential, trial: list[torch.Tensor], path: Path) -> str:
    """Write the weights as `Model` reads them, scaled so that their chances come true on `trial`."""
    scores = net.eval()(trial[0])
    scale = min(np.arange(0.5, 1.5, 0.05), key=lambda each: float(loss_of(scores * each, *trial[1:])))
    layers = []
    for convolution, norm in pairwise(net):
        if isinstance(norm, nn.BatchNorm2d):
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            layers.append(
                (convolution.weight.permute(2, 3, 1, 0) * gain, norm.bias - norm.running_mean * gain)
            )
    layers[-1] = (layers[-1][0].reshape(-1, HIDDEN), layers[-1][1])
    layers.append((net[-1].weight.T * scale, net[-1].bias * scale))
    arrays = {}
    for n, (weights, bias) in enumerate(layers):
        arrays |= {f"weights{n}": weights.contiguous().half().numpy(), f"bias{n}": bias.half().numpy()}
    np.savez_compressed(path, **arrays)
    right = (scores[:, : len(SHAPES)].argmax(1) == trial[1]).float().mean()
    return f"{right:.2%} of shapes right in held-out fonts, scores scaled by {scale:.2f}"


def train(options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    if options.miniature:
        sampler = held_out = Sampler([[fonts.Face()]])
    else:
        sampler, held_out = Sampler(fonts.faces_of(fonts.TRAINING)), Sampler(fonts.faces_of(fonts.HELD_OUT))
    batch = 32 if options.miniature else BATCH
    trial = tensors(held_out, "trial", batch if options.miniature else 3000)
    net = network()
    optimiser = torch.optim.AdamW(net.parameters(), RATE, weight_decay=0.05, fused=True)
    done = 0
    if options.checkpoint and options.checkpoint.exists():
        done, weights, moments = torch.load(options.checkpoint)
        net.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for step in range(done + 1, options.steps + 1):
        # The rate climbs, holds, and falls to nothing over the last quarter.
        climb, fall = step / min(WARM_UP, options.steps / 4), 4 * (1 - step / options.steps)
        optimiser.param_groups[0]["lr"] = RATE * min(climb, 1, fall)
        patches, shapes, marks = tensors(sampler, f"{options.seed} {step}", batch)
        loss = loss_of(net.train()(patches), shapes, marks)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        if step % STEPS_PER_CHECKPOINT == 0 or step == options.steps:
            print(f"step {step}: loss {loss.item():.3f}, {export(net, trial, options.output)}", flush=True)
            if options.checkpoint:
                torch.save((step, net.state_dict(), optimiser.state_dict()), options.checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="default: the package's own model")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--checkpoint", type=Path, help="a file to save the run in, and to go on from")
    parser.add_argument("--miniature", action="store_true", help="small batches, in Pillow's own font")
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    train(parser.parse_args())


if __name__ == "__main__":
    main()
