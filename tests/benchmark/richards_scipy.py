"""The block of sand of kernels.cpp in NumPy and SciPy, as the benchmark's peer.

It has Seepscape's own method, cells, steps and tolerances: Kirchhoff's potential from a table,
Newton's method, and Bi-CGSTAB on a banded matrix, all in float32. With --guess, each step also
starts from the last one's trend, as ours do. Prints its seconds, and the m³ that the block has
gained by the end.
"""

import sys
import time
from typing import cast

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import dia_matrix  # type: ignore
from scipy.sparse.linalg import bicgstab  # type: ignore

Cells = NDArray[np.float32]

SIDE, CELL, STEP, STEPS = 30, 0.01, 16.0, 900
PORES, ALPHA, N, CONDUCTIVITY = 0.43 - 0.045, 14.5, 2.68, 8.25e-5
RATE, RADIUS, POURING_STEPS = 1e-6, 0.08, 450
SPANS, ELASTICITY = 1024, 1e-5
STRIDES = (SIDE * SIDE, SIDE, 1)  # The first axis is up.


def curves() -> tuple[Cells, Cells, float]:
    """Potential and conductivity by wetness, and the capillary length."""
    logs = np.linspace(40, -20, 6000)
    power = np.exp(N * logs)
    saturation = (1 + power) ** (1 / N - 1)
    conductivity = np.sqrt(saturation) * np.expm1((1 / N - 1) * np.log1p(1 / power)) ** 2
    potential = np.cumsum(conductivity * np.exp(logs)) * (logs[0] - logs[1]) / ALPHA
    wetness = (saturation + potential / potential[-1]) / 2
    entries = np.linspace(0, 1, SPANS + 1)
    return (np.interp(entries, wetness, potential / potential[-1]).astype(np.float32),
            np.interp(entries, wetness, conductivity).astype(np.float32), float(potential[-1]))


class Block:
    def __init__(self) -> None:
        self.potentials, self.conductivities, length = curves()
        self.slopes = [np.diff(table) * SPANS for table in (self.potentials, self.conductivities)]
        self.unit = PORES * CELL**3
        self.gain = CONDUCTIVITY * length * CELL / self.unit * STEP
        self.pull = CELL / length / 2
        entries = np.linspace(0, 1, SPANS + 1)
        self.held = np.full(SIDE**3, 0.1)
        self.wetness: Cells = np.full(
            SIDE**3, np.interp(0.1, 2 * entries - self.potentials, entries), np.float32)
        self.before = self.wetness.copy()
        places = np.indices((SIDE,) * 3).reshape(3, -1)
        self.open = [(self.gain * (place < SIDE - 1))[:-stride].astype(np.float32)
                     for place, stride in zip(places, STRIDES)]
        fine = (np.arange(8 * SIDE) + 0.5) / 8 * CELL - SIDE * CELL / 2
        disc = (np.hypot(*np.meshgrid(fine, fine)) < RADIUS).reshape(SIDE, 8, SIDE, 8).sum((1, 3))
        self.pour = (disc / disc.sum() * RATE * STEP / self.unit).astype(np.float32).ravel()

    def look_up(self) -> tuple[Cells, Cells, Cells, Cells, Cells]:
        """Saturation, potential, conductivity, and the slopes of the last two."""
        unsaturated = np.minimum(self.wetness, np.float32(1))
        pressure = self.wetness - unsaturated
        entry = np.minimum(unsaturated * SPANS, SPANS - 1).astype(np.intp)
        past = unsaturated - entry.astype(np.float32) / SPANS
        rise, steepness = (cast(Cells, slope.take(entry)) for slope in self.slopes)
        potential = self.potentials.take(entry) + rise * past
        conductivity = self.conductivities.take(entry) + steepness * past
        steepness[pressure > 0] = 0
        return (2 * unsaturated - potential + ELASTICITY * pressure, potential + 2 * pressure,
                conductivity, rise, steepness)

    def outflows(self, potential: Cells, conductivity: Cells) -> tuple[Cells, Cells]:
        """Of each cell, and then through the bottom face alone."""
        outflow = np.zeros_like(potential)
        for axis, stride in enumerate(STRIDES):
            flux = potential[:-stride] - potential[stride:]
            if axis == 0:
                flux -= self.pull * (conductivity[:-stride] + conductivity[stride:])
            flux *= self.open[axis]
            outflow[:-stride] += flux
            outflow[stride:] -= flux
        bottom = slice(STRIDES[0])
        seeping = np.maximum(2 * self.gain * (
            potential[bottom] - 1 + self.pull * (1 + conductivity[bottom]) / 2), 0)
        outflow[bottom] += seeping
        return outflow, seeping

    def correct(self, residual: Cells, rise: Cells, steepness: Cells, seeping: Cells,
                enough: float) -> None:
        bands = np.zeros((7, SIDE**3), np.float32)
        diagonal = np.maximum(2 - rise, np.float32(ELASTICITY))
        for axis, stride in enumerate(STRIDES):
            pulled = cast(Cells, self.pull * steepness if axis == 0 else 0)
            upward = self.open[axis] * (rise - pulled)[:-stride]
            downward = self.open[axis] * (rise + pulled)[stride:]
            diagonal[:-stride] += upward
            diagonal[stride:] += downward
            bands[2 * axis, :-stride] = -upward
            bands[2 * axis + 1, stride:] = -downward
        bottom = slice(STRIDES[0])
        diagonal[bottom] += (seeping > 0) * np.float32(2 * self.gain) * (
            rise[bottom] + self.pull / 2 * steepness[bottom])
        bands /= diagonal
        bands[6] = 1
        offsets = [sign * stride for stride in STRIDES for sign in (-1, 1)] + [0]
        size = float(np.linalg.norm(residual))
        solution, _ = bicgstab(dia_matrix((bands, offsets), shape=(SIDE**3,) * 2), residual / size,
                               atol=max(0.03, min(enough / size, 1) / 4))
        self.wetness += np.clip(size * solution / diagonal, np.maximum(-self.wetness, -0.3), 0.3)

    def step(self, pouring: bool) -> None:
        enough = 5e-5 * SIDE**1.5
        held = self.held.astype(np.float32)
        for iteration in range(13):
            saturation, potential, conductivity, rise, steepness = self.look_up()
            outflow, seeping = self.outflows(potential, conductivity)
            if pouring:
                outflow[-STRIDES[0]:] -= self.pour
            residual = held - saturation - outflow
            if np.linalg.norm(residual) <= (enough if iteration > 0 else enough / 10):
                break
            self.correct(residual, rise, steepness, seeping, enough)
        self.held -= outflow

    def guess_ahead(self) -> None:
        now, before, self.before = self.wetness, self.before, self.wetness
        guess = np.clip(2 * now - before, now / 2, (now + 1) / 2)
        self.wetness = np.where(np.maximum(now, before) < 1, guess, now)


def main() -> None:
    start = time.perf_counter()
    block = Block()
    for step in range(STEPS):
        block.step(step < POURING_STEPS)
        if "--guess" in sys.argv:
            block.guess_ahead()
    print(time.perf_counter() - start, block.unit * (block.held - 0.1).sum())


if __name__ == "__main__":
    main()
