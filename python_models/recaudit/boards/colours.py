"""One colour for each model, on every chart. Slate is kept for what is not a model: see charts/meta.yml."""

from collections.abc import Mapping
from itertools import cycle

from recaudit.project import macros

PALETTES = {
    "popularity": "#a39384 #c9a227 #e8833a #b5402f #7a4b2a #e03131 #f5b895 #806600 #5c1a12",
    "learned": "#8ce99a #0b7285 #a5d8ff #56b4e9 #2b6a1f #3b5bdb #66d9c8 "
    "#1f4e8c #2c1a5e #1b9e77 #b197fc #6a3d9a #5c940d #d0bfff",
    "own": "#94c11f #f06ec0 #a61e4d #ffc9e3 #be4bdb #ffd43b #6b1457 #d8f5a2 #ff8787 #d98cc0",
}


def model_colours(in_words: Mapping[str, str]) -> dict[str, str]:
    """By name in words. A built-in model's colour doesn't depend on which others ran."""
    colours = dict(zip(sorted(in_words.keys() - macros.built_in_models()), cycle(PALETTES["own"].split())))
    for kind in ("popularity", "learned"):
        colours |= dict(zip(macros.models_with("kind", kind), PALETTES[kind].split(), strict=False))
    return {in_words[model]: colour for model, colour in colours.items() if model in in_words}
