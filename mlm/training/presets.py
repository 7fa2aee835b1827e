"""The ways in which the page trains its one tiny network."""

from dataclasses import replace

from mlm.masking import PRESETS, Recipe
from mlm.training.loop import DEFAULT_STEPS, Plan

TWIN, CHEAT = "causal", "cheat"
NAMES = {
    "bert": "15%, 80/10/10",
    "15-mask": "15%, [MASK] only",
    "40-mix": "40%, 80/10/10",
    "40-mask": "40%, [MASK] only",
    TWIN: "left to right",
    CHEAT: "next word, no causal mask",
}
RECIPES = PRESETS | {f"{rate}-mask": Recipe(rate / 100, mask=1, random=0, keep=0) for rate in (3, 15, 65, 90)}
_CHEAT_SHARE = 0.5  # of the steps: learning to copy takes no longer


def plan_of(preset: str, steps: int = DEFAULT_STEPS, seed: int = 0) -> Plan:
    plan = Plan(RECIPES.get(preset), steps, seed, is_causal=preset == TWIN)
    return replace(plan, steps=max(1, int(steps * _CHEAT_SHARE))) if preset == CHEAT else plan
