from argparse import Namespace

import numpy as np
import pytest

from tools.letters.fonts import Face
from tools.letters.samples import Sampler
from wordsolver.reading.vision.alphabets import SHAPES, TURNED
from wordsolver.reading.vision.letters import TILE_LETTERS, WEIGHTS, Model, classify, patch_of, standardised


def test_the_shipped_model_is_small_and_reads_a_face_that_it_never_saw():
    assert WEIGHTS.stat().st_size < 900_000
    glyphs = {letter: 255 - Face().glyph(letter).ink for letter in TILE_LETTERS}
    assert classify([*map(patch_of, glyphs.values())]).argmax(axis=1).tolist() == list(range(len(glyphs)))
    turned = [patch_of(np.rot90(glyphs[letter], turns)) for letter in "AFGKR" for turns in (1, 2, 3)]
    assert classify(turned, [TURNED]).min() > 0.5


def test_a_batch_depends_on_its_seed_alone():
    sampler = Sampler([[Face()]])
    first, other, again = (sampler.batch(seed, 50)[0] for seed in "aba")
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_training_in_miniature(tmp_path, monkeypatch):
    torch = pytest.importorskip("torch", reason="training needs torch")
    from tools.letters import train

    def run(name, checkpoint=None):
        train.train(
            Namespace(output=tmp_path / name, seed=1, steps=12, checkpoint=checkpoint, miniature=True)
        )
        with np.load(tmp_path / name) as stored:
            return [stored[key].tobytes() for key in stored]

    # A run that is stopped after its checkpoint, and goes on, ends as one that was never stopped.
    torch.set_num_threads(1)
    monkeypatch.setattr(train, "STEPS_PER_CHECKPOINT", 8)
    save, checkpoint = torch.save, tmp_path / "run.pt"
    with monkeypatch.context() as patch:
        patch.setattr(torch, "save", lambda state, path: path.exists() or save(state, path))
        straight = run("straight.npz", checkpoint)
    assert run("resumed.npz", checkpoint) == straight

    # NumPy ranks the shapes as torch does.
    net = train.network()
    net.load_state_dict(torch.load(checkpoint)[1])
    patches = Sampler([[Face()]]).batch("new", 20)[0]
    with torch.no_grad():
        expected = net.eval()(torch.from_numpy(standardised(patches)[:, None])).numpy()[:, : len(SHAPES)]
    actual = Model(tmp_path / "resumed.npz")(patches)[:, : len(SHAPES)]
    assert min(np.corrcoef(one, two)[0, 1] for one, two in zip(actual, expected, strict=True)) > 0.999
