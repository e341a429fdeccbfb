"""Writes gold's refractive index from the Lorentz-Drude fit of Rakic and others (1998), doi:10.1364/AO.37.005271.

The fit's constants are as github.com/polyanskiy/refractiveindex.info-scripts lists them.

python3 gold.py > gold.csv
"""

PLASMA = 9.03
# Strength, resonance and damping. Energies are in eV, and the first row is the free electrons'.
OSCILLATORS = [
    (0.760, 0, 0.053),
    (0.024, 0.415, 0.241),
    (0.010, 0.830, 0.345),
    (0.071, 2.969, 0.870),
    (0.601, 4.304, 2.494),
    (4.384, 13.32, 2.214),
]

print("# Gold against the wavelength in nanometres, written by gold.py")
print("wavelength,n,k")
for wavelength in range(400, 901, 10):
    energy = 1239.842 / wavelength
    index = (1 + sum(f * PLASMA**2 / (w**2 - energy**2 - 1j * energy * g) for f, w, g in OSCILLATORS)) ** 0.5
    print(f"{wavelength},{index.real:.4f},{index.imag:.4f}")
