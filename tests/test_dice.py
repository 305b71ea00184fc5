import numpy as np

from naval_env.dice import Dice, Stream, next_word, seed_stream, throw


def test_the_generator_is_sfc32():
    """Its published recurrence, worked with wrapping 32-bit words."""
    stream = Stream.blank()
    stream.a, stream.b, stream.c, stream.counter = 0xDEADBEEF, 0x12345678, 0xFFFFFFFF, 1
    a, b, c, counter = (np.array([word], np.uint32) for word in stream.item())
    for _ in range(200):
        word = a + b + counter
        a, b, c, counter = b ^ (b >> 9), c + (c << 3), ((c << 21) | (c >> 11)) + word, counter + 1
        assert next_word(stream) == word[0]


def test_the_first_d20_of_neighbouring_seeds_is_fair_and_unrelated():
    dice, faces = Dice.blank(), []
    for seed in range(2000):
        seed_stream(dice.stream, seed, 0)
        faces.append(throw(dice, False, 0, 0, 1, 20, 0))
    counts = np.bincount(faces, minlength=21)
    assert (counts[0], len(counts)) == (0, 21)
    assert ((counts[1:] - 100) ** 2 / 100).sum() < 43.8  # Chi-squared, 19 degrees, p = 0.001.
    assert abs(np.corrcoef(faces[1:], faces[:-1])[0, 1]) < 0.08
