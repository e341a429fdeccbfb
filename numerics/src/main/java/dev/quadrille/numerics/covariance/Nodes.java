package dev.quadrille.numerics.covariance;

import java.util.stream.IntStream;

/** The points on which the eigenproblem is solved, and the interpolation P from them to the sites. */
interface Nodes {
    /** For each axis, its value at every node. */
    double[][] coordinates();

    /** P' W P, for the sites' measures W. */
    Skyline mass(double[] measures);

    double interpolate(double[] atNodes, int site);

    /** What a node's correlation with itself counts as. */
    double diagonal(Correlation correlation);

    /** Each site is a node, so nothing is approximated. */
    record AtSites(double[][] coordinates) implements Nodes {
        @Override
        public Skyline mass(double[] measures) {
            Skyline mass = new Skyline(IntStream.range(0, measures.length).toArray());
            for (int site = 0; site < measures.length; site++) {
                mass.add(site, site, measures[site]);
            }
            return mass;
        }

        @Override
        public double interpolate(double[] atNodes, int site) {
            return atNodes[site];
        }

        @Override
        public double diagonal(Correlation correlation) {
            return 1;
        }
    }
}
