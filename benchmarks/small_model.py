"""The practice tasks of `bench`, with moves that code proposes: picked by a model, picked at random, and with no model.

python -m benchmarks.small_model [--model PROVIDER/NAME] [--base-url URL] [--seeds N]
"""

import argparse
import random
from collections.abc import Iterable

from tapwright.api.bench import Score, bench, model_to_score
from tapwright.knowledge.settings import Settings
from tapwright.models import Prompt, Reply

RANDOM_ROUNDS = 10


class AtRandom:
    name, can_see = "random", False

    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)

    def complete(self, prompt: Prompt) -> Reply:
        ((moves,),) = prompt.grammar.lines
        return Reply(self._chance.choice(moves))


def report(who: str, scores: Iterable[Score], rounds: int, is_verbose: bool) -> None:
    listed = []
    for score in scores:
        listed.append(score)
        if is_verbose:
            print(score.kind, "right" if score.success else "WRONG", score.status, score.model_calls, score.reason)
    right = [score for score in listed if score.success]
    counts = len(right), sum(own.status == "done" for own in right), sum(own.model_calls for own in listed)
    false_done = sum(score.false_done for score in listed)
    print(f"| {who} | {' | '.join(f'{count / rounds:g}' for count in counts)} | {false_done} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--verbose", action="store_true")
    given = parser.parse_args()
    settings = Settings(model=given.model, base_url=given.base_url, choose=True, max_calls=12, ocr=False)
    seeds = range(given.seeds)
    print("| Who picks | Right | Of those, `done` | Calls | False `done` in all |\n|---|--:|--:|--:|--:|")
    if given.model:
        report(given.model, bench(settings, model_to_score(settings), seeds, []), given.seeds, given.verbose)
    rounds = (score for at in range(RANDOM_ROUNDS) for score in bench(settings, AtRandom(at), seeds, []))
    report("At random", rounds, RANDOM_ROUNDS * given.seeds, is_verbose=False)
    report("No model", bench(settings, None, seeds, []), given.seeds, is_verbose=False)


if __name__ == "__main__":
    main()
