"""Water within things, and ground that moves."""
from functools import partial
from statistics import median
from typing import Iterator

from bench import HERE, Bench, Word, in_turns, numbers_of
from races import KERNELS, python_with


def richards(_: Bench) -> Iterator[list[str]]:
    solvers: dict[str, list[Word]] = {"Seepscape": [KERNELS, "richards", "30"]}
    if python := python_with("scipy"):
        solvers["NumPy and SciPy"] = [python, HERE / "richards_scipy.py"]
        solvers["That, with our first guess too"] = [*solvers["NumPy and SciPy"], "--guess"]
    gains: dict[str, float] = {}

    def solve(name: str) -> float:
        seconds, gains[name] = numbers_of(*solvers[name])
        return seconds

    finer = numbers_of(KERNELS, "richards", "60")[1]
    times = in_turns(5, *(partial(solve, name) for name in solvers))
    yield ["A block of sand", "Seconds", "Litres kept", "Error", "Over ours"]
    for name, seconds in zip(solvers, times):
        yield [name, f"{seconds:.2f}", f"{1000 * gains[name]:.3f}",
               f"{gains[name] / finer - 1:+.2%}", f"{seconds / times[0]:.1f}×"]


def slide(_: Bench) -> Iterator[list[str]]:
    yield ["`time_scale`", "A step alone, µs", "With soil flow, µs", "Ratio",
           "Ratio of the whole storm"]
    for time_scale in ("1200", "120"):
        runs = [numbers_of(KERNELS, "slide", time_scale) for _round in range(3)]
        alone, steps_alone, both, steps = (float(median(each)) for each in zip(*runs))
        yield [time_scale, f"{1e6 * alone / steps_alone:.0f}", f"{1e6 * both / steps:.0f}",
               f"{both / steps / (alone / steps_alone):.2f}×", f"{both / alone:.2f}×"]


def pot(bench: Bench) -> Iterator[list[str]]:
    def seconds(output: str) -> float:
        return bench.run(HERE / "pot.json", "--only", output).seconds

    water, both = in_turns(1, lambda: seconds("ledger"), lambda: seconds("render"))
    yield ["300 frames of a watered pot", "Seconds"]
    yield ["The water", f"{water:.1f}"]
    yield ["The water and a render at 720p", f"{both:.1f}"]
