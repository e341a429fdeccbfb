// Integrates exp(-(sum of 0.9 y_j / j^2 - 0.5)^2 / 2) over [-1, 1]^d with an installed Tasmanian.
// Usage: tasmanian DIMENSIONS LEVEL for a Clenshaw-Curtis grid, or tasmanian DIMENSIONS -POINTS for adaptive R-Leja.
// Prints the processor seconds, the peak memory in MB, the points and log Z.
#include <TasmanianSparseGrid.hpp>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <sys/resource.h>

static std::vector<double> theta(const std::vector<double> &points, int d) {
    std::vector<double> slopes(d), values(points.size() / d);
    for (int j = 0; j < d; j++) slopes[j] = 0.9 / ((j + 1.0) * (j + 1.0));
    for (size_t p = 0; p < values.size(); p++) {
        double residual = std::inner_product(slopes.begin(), slopes.end(), points.begin() + p * d, 0.0) - 0.5;
        values[p] = std::exp(-residual * residual / 2);
    }
    return values;
}

int main(int, char **arguments) {
    int d = std::atoi(arguments[1]), size = std::atoi(arguments[2]);
    std::clock_t start = std::clock();
    TasGrid::TasmanianSparseGrid grid;
    double z;
    if (size >= 0) {
        grid.makeGlobalGrid(d, 0, size, TasGrid::type_level, TasGrid::rule_clenshawcurtis);
        std::vector<double> weights = grid.getQuadratureWeights(), values = theta(grid.getPoints(), d);
        z = std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0L);
    } else {
        // Sequence grids are Tasmanian's fast form for Leja points.
        grid.makeSequenceGrid(d, 1, 2, TasGrid::type_level, TasGrid::rule_rleja);
        grid.loadNeededValues(theta(grid.getNeededPoints(), d));
        while (grid.getNumLoaded() < -size) {
            grid.setAnisotropicRefinement(TasGrid::type_qptotal, grid.getNumLoaded() / 4, 0);
            grid.loadNeededValues(theta(grid.getNeededPoints(), d));
        }
        z = grid.integrate()[0];
    }
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%g %g %d %.17g\n", double(std::clock() - start) / CLOCKS_PER_SEC, usage.ru_maxrss / 1024.0,
                grid.getNumPoints(), std::log(z) - d * std::log(2.0));
}
