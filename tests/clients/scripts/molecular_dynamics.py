"""OpenMM simulates the small protein in water that it ships with, with PME and rigid water."""

from pathlib import Path

import openmm
from openmm import app, unit

STEPS = 50

structure = app.PDBFile(str(Path(app.__file__).parent / "data/test.pdb"))
system = app.ForceField("amber99sb.xml", "tip3p.xml").createSystem(
    structure.topology, nonbondedMethod=app.PME, nonbondedCutoff=1.0, constraints=app.HBonds
)
integrator = openmm.VerletIntegrator(0.002 * unit.picoseconds)
context = openmm.Context(system, integrator, openmm.Platform.getPlatformByName("OpenCL"))
context.setPositions(structure.positions)
context.setVelocitiesToTemperature(300 * unit.kelvin, 1)


def total_energy() -> float:
    state = context.getState(energy=True)
    energy = state.getPotentialEnergy() + state.getKineticEnergy()
    return energy.value_in_unit(unit.kilojoules_per_mole)


before = total_energy()
integrator.step(STEPS)
after = total_energy()
# Wrong forces do not conserve energy.
assert abs(after - before) < 0.01 * abs(before), (before, after)
